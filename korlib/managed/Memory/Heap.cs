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
    public static extern bool Fits(MethodTable* type, nuint length);

    [Kernel("heap.Bump")]
    public static extern object Bump(MethodTable* type, nuint length);

    [Kernel("heap.NewSlow")]
    public static extern object? NewSlow(MethodTable* type, nuint length);

    [Kernel("heap.Anchor")]
    public static extern void Anchor(object value);

    [Kernel("heap.MoveReferences")]
    public static extern void MoveReferences(ref byte to, ref byte from, nuint size);

    [Kernel("heap.Exchange")]
    public static extern object? Exchange(ref object? slot, object? value);

    [Kernel("heap.CompareExchange")]
    public static extern object? CompareExchange(ref object? slot, object? expected, object? value);

    [Kernel("heap.NewHandle")]
    public static extern IntPtr NewHandle(uint kind, object? target, object? dependent);

    [Kernel("heap.FreeHandle")]
    public static extern void FreeHandle(IntPtr handle);

    [Kernel("heap.RegisterFinalizer")]
    public static extern bool RegisterFinalizer(object value, bool isCritical);

    [Kernel("heap.SuppressFinalizer")]
    public static extern void SuppressFinalizer(object value);

    [Kernel("heap.WaitForFinalizers")]
    public static extern void WaitForFinalizers();

    [Kernel("heap.Collect")]
    public static extern void Collect(CollectionKind kind);

    [Kernel("heap.Postpone")]
    public static extern bool Postpone(nuint size);

    [Kernel("heap.AgeOf")]
    public static extern ObjectAge AgeOf(object value);

    [Kernel("heap.AllocatedExactly")]
    public static extern long AllocatedExactly();

    [Kernel("heap.AllocatedByThread")]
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
    private static extern void ReadStatistics(out HeapStatistics statistics);
}
