using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[Replaces("System.Object")]
internal static unsafe class ObjectAllocationReplacements
{
    [Replace("MemberwiseClone")]
    public static object Clone(object self)
    {
        MethodTable* type = RuntimeHelpers.GetMethodTable(self);
        object clone = type->HasComponentSize
            ? Allocation.NewWithComponents(type, Unsafe.As<RawArrayData>(self).Length)
            : Allocation.New(type);
        nuint size = RuntimeHelpers.GetRawObjectDataSize(self);
        if (type->ContainsGCPointers)
        {
            // The last word may be partly padding.
            Heap.MoveReferences(ref clone.GetRawData(), ref self.GetRawData(), (size + 7) & ~(nuint)7);
        }
        else
        {
            SpanHelpers.Memmove(ref clone.GetRawData(), ref self.GetRawData(), size);
        }

        return clone;
    }
}
