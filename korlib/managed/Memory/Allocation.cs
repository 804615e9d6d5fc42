using System;
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Makes objects, zeroed and not yet constructed.</summary>
[StackTraceHidden]
internal static unsafe class Allocation
{
    /// <summary>Makes an object of a type that has no finalizer and no components.</summary>
    [Helper]
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static object NewObject(MethodTable* type) => Heap.Fits(type, 0) ? Heap.Bump(type, 0) : NewSlow(type, 0);

    [Helper]
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static object NewFinalizableObject(MethodTable* type)
    {
        object result = NewObject(type);
        Finalization.Register(result);
        return result;
    }

    /// <summary>Makes an object of a type that has no components.</summary>
    public static object New(MethodTable* type) => type->HasFinalizer ? NewFinalizableObject(type) : NewObject(type);

    /// <summary>Makes an object of a type that has no finalizer, or returns null if memory is out.</summary>
    public static object? TryNew(MethodTable* type, nuint length) =>
        Heap.Fits(type, length) ? Heap.Bump(type, length) : Heap.NewSlow(type, length);

    [Helper]
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static object NewVector(MethodTable* type, nint length) =>
        (nuint)length <= MaxLength && Heap.Fits(type, (nuint)length) ? Heap.Bump(type, (nuint)length) : NewVectorSlow(type, length);

    /// <summary>Makes an array that is not a vector, from its lengths or from pairs of lower bound and length.</summary>
    [Helper]
    public static object NewArray(MethodTable* type, int* arguments, int count)
    {
        int rank = type->MultiDimensionalArrayRank;
        if (rank == 0)
        {
            return NewVector(type, arguments[count - 1]);
        }

        bool hasLowerBounds = count != rank;
        int stride = hasLowerBounds ? 2 : 1;
        int* lengths = arguments + stride - 1;
        for (int i = 0; i < rank; i++)
        {
            int length = lengths[i * stride];
            if (length < 0)
            {
                throw new OverflowException();
            }

            if (hasLowerBounds && (long)arguments[i * stride] + length - 1 > int.MaxValue)
            {
                throw new ArgumentOutOfRangeException(null, "Higher indices will exceed Int32.MaxValue because of large lower bound and/or length.");
            }
        }

        ulong total = 1;
        for (int i = 0; i < rank; i++)
        {
            uint length = (uint)lengths[i * stride];
            total *= length;
            if (length > MaxLength || total > uint.MaxValue)
            {
                ThrowTooLong();
            }
        }

        object array = NewWithComponents(type, (nuint)total);
        ref int bounds = ref Unsafe.As<Array>(array).GetMultiDimensionalArrayBounds();
        for (int i = 0; i < rank; i++)
        {
            Unsafe.Add(ref bounds, i) = lengths[i * stride];
            Unsafe.Add(ref bounds, rank + i) = hasLowerBounds ? arguments[i * stride] : 0;
        }

        return array;
    }

    /// <summary>Makes an object whose length is known to be valid.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static object NewWithComponents(MethodTable* type, nuint length) =>
        Heap.Fits(type, length) ? Heap.Bump(type, length) : NewSlow(type, length);

    [Helper]
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void MoveReferences(ref byte to, ref byte from, nuint size) => Heap.MoveReferences(ref to, ref from, size);

    /// <summary><see cref="Array.MaxLength"/>, as a constant.</summary>
    private const uint MaxLength = 0x7FFFFFC7;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static object NewSlow(MethodTable* type, nuint length) => Heap.NewSlow(type, length) ?? throw OutOfMemory.Create();

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static object NewVectorSlow(MethodTable* type, nint length)
    {
        if ((nuint)length > int.MaxValue)
        {
            throw new OverflowException();
        }

        if (length > MaxLength)
        {
            ThrowTooLong();
        }

        return Heap.NewSlow(type, (nuint)length) ?? throw OutOfMemory.Create();
    }

    [DoesNotReturn]
    private static void ThrowTooLong() => throw new OutOfMemoryException("Array dimensions exceeded supported range.");
}
