using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Marshals the structs that need only be copied. An image has no marshaller for any other.</summary>
[Replaces("System.Runtime.InteropServices.Marshal")]
internal static unsafe class MarshalStructureReplacements
{
    [Replace]
    public static int SizeOfHelper(RuntimeType type, bool throwIfNotMarshalable) => SizeOf(ImageType.Of(type).Descriptor);

    [Replace]
    public static nint OffsetOf(Type t, string fieldName)
    {
        ArgumentNullException.ThrowIfNull(t);
        FieldInfo field = t.GetField(fieldName, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic) ??
            throw new ArgumentException(SR.Format(SR.Argument_OffsetOfFieldNotFound, t.FullName), nameof(fieldName));
        SizeOf((MethodTable*)t.TypeHandle.Value);
        return ((FieldRecord*)field.FieldHandle.Value)->Offset;
    }

    /// <summary>No stub means that the caller copies the bytes.</summary>
    [Replace]
    public static bool TryGetStructMarshalStub(
        nint type, delegate*<ref byte, byte*, int, ref System.StubHelpers.CleanupWorkListElement?, void>* stub, nuint* size)
    {
        *stub = null;
        *size = (nuint)SizeOf((MethodTable*)type);
        return true;
    }

    private static int SizeOf(MethodTable* type) => IsBlittable(type) ? (int)type->GetNumInstanceFieldBytes()
        : throw Unsupported.Feature("Marshalling '" + ImageType.Of(type) + "', which is not a blittable struct,");

    [Kernel("typeinfo.IsBlittable")]
    private static extern bool IsBlittable(MethodTable* type);
}
