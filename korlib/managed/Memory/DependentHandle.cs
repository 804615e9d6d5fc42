using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Redline.Runtime;

[Replaces("System.Runtime.DependentHandle")]
internal static class DependentHandleReplacements
{
    /// <summary>The kernel's heap.Dependent.</summary>
    private const uint Kind = 4;

    [Replace(".ctor")]
    public static void Construct(ref System.Runtime.DependentHandle self, object? target, object? dependent) =>
        self._handle = GCHandleReplacements.Allocate(Kind, target, dependent);

    [Replace]
    public static void Dispose(ref System.Runtime.DependentHandle self)
    {
        IntPtr handle = self._handle;
        if (handle != 0)
        {
            self._handle = 0;
            Heap.FreeHandle(handle);
        }
    }

    [Replace]
    public static object? InternalGetDependent(IntPtr dependentHandle)
    {
        InternalGetTargetAndDependent(dependentHandle, out object? dependent);
        return dependent;
    }

    [Replace]
    public static object? InternalGetTargetAndDependent(IntPtr dependentHandle, out object? dependent)
    {
        // Holding the target keeps a collection from clearing the dependent between the two reads.
        object? target = Volatile.Read(ref GCHandleReplacements.Target(dependentHandle));
        dependent = target is null ? null : Volatile.Read(ref Dependent(dependentHandle));
        GC.KeepAlive(target);
        return target;
    }

    [Replace]
    public static void InternalSetDependent(IntPtr dependentHandle, object? dependent) => Dependent(dependentHandle) = dependent;

    [Replace]
    public static void InternalSetTargetToNull(IntPtr dependentHandle) => GCHandleReplacements.Target(dependentHandle) = null;

    private static ref object? Dependent(IntPtr handle) => ref Unsafe.Add(ref GCHandleReplacements.Target(handle), 1);
}
