using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

[Replaces("System.Array")]
internal static unsafe class ArrayReplacements
{
    [Replace]
    public static CorElementType GetCorElementTypeOfElementType(Array self) =>
        Descriptors.UnderlyingKind(Descriptors.Element(RuntimeHelpers.GetMethodTable(self)));

    [Replace]
    public static Array InternalCreate(RuntimeType elementType, int rank, int* lengths, int* lowerBounds)
    {
        ImageType element = ImageType.Of(elementType);
        CheckElement(element);
        bool isVector = rank == 1 && (lowerBounds == null || lowerBounds[0] == 0);
        return Create(isVector ? element.MakeArrayType() : element.MakeArrayType(rank), rank, lengths, lowerBounds);
    }

    [Replace]
    public static Array InternalCreateFromArrayType(RuntimeType arrayType, int rank, int* lengths, int* lowerBounds) =>
        Create(ImageType.Of(arrayType), rank, lengths, lowerBounds);

    [Replace]
    public static void Initialize(Array self)
    {
        Intrinsics.KeepConstructors();
        MethodTable* type = RuntimeHelpers.GetMethodTable(self), element = Descriptors.Element(type);
        var constructor = (delegate*<ref byte, void>)Descriptors.Constructor(element);
        if (!element->IsValueType || constructor == null)
        {
            return;
        }

        for (nuint i = 0; i < self.NativeLength; i++)
        {
            constructor(ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(self), i * type->ComponentSize));
        }
    }

    private static void CheckElement(ImageType element)
    {
        string? problem = element.IsByRef ? "Type is not supported."
            : element.IsByRefLike ? "Cannot create arrays of ByRef-like values."
            : element == typeof(void) ? "Arrays of System.Void are not supported."
            : element.ContainsGenericParameters ? "Cannot create arrays of open type."
            : null;
        if (problem is not null)
        {
            throw new NotSupportedException(problem);
        }
    }

    private static Array Create(ImageType type, int rank, int* lengths, int* lowerBounds)
    {
        int* pairs = stackalloc int[2 * rank];
        for (int i = 0; i < rank; i++)
        {
            pairs[2 * i] = lowerBounds == null ? 0 : lowerBounds[i];
            pairs[2 * i + 1] = lengths[i];
        }

        return Unsafe.As<Array>(Allocation.NewArray(Descriptors.Allocatable(type.Descriptor), pairs, 2 * rank));
    }
}
