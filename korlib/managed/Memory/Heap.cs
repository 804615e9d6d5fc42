using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The kernel's heap.Kind.</summary>
internal enum CollectionKind : uint
{
    Minor,
    Full,
    Compacting,
    Releasing,
}

/// <summary>The kernel's heap.Age.</summary>
internal enum ObjectAge : uint
{
    Young,
    Old,
    Large,
    Immortal,
}

/// <summary>The functions of the kernel's package heap.</summary>
internal static unsafe class Heap
{
    [Kernel("heap.Fits")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool Fits(MethodTable* type, nuint length);

    [Kernel("heap.Bump")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern object Bump(MethodTable* type, nuint length);

    [Kernel("heap.NewSlow")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern object? NewSlow(MethodTable* type, nuint length);

    [Kernel("heap.Anchor")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Anchor(object value);

    [Kernel("heap.MoveReferences")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void MoveReferences(ref byte to, ref byte from, nuint size);

    [Kernel("heap.Exchange")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern object? Exchange(ref object? slot, object? value);

    [Kernel("heap.CompareExchange")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern object? CompareExchange(ref object? slot, object? expected, object? value);

    [Kernel("heap.NewHandle")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern IntPtr NewHandle(uint kind, object? target, object? dependent);

    [Kernel("heap.FreeHandle")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void FreeHandle(IntPtr handle);

    [Kernel("heap.RegisterFinalizer")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool RegisterFinalizer(object value, bool isCritical);

    [Kernel("heap.SuppressFinalizer")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void SuppressFinalizer(object value);

    [Kernel("heap.WaitForFinalizers")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void WaitForFinalizers();

    [Kernel("heap.Collect")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Collect(CollectionKind kind);

    [Kernel("heap.Postpone")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool Postpone(nuint size);

    [Kernel("heap.AgeOf")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ObjectAge AgeOf(object value);

    [Kernel("heap.AllocatedExactly")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern long AllocatedExactly();

    [Kernel("heap.AllocatedByThread")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern long AllocatedByThread();

    public static HeapStatistics Statistics
    {
        get
        {
            ReadStatistics(out HeapStatistics statistics);
            return statistics;
        }
    }

    [Kernel("heap.ReadStatistics")]
    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern void ReadStatistics(out HeapStatistics statistics);
}
