using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

/// <remarks>A handle is the address of a heap.Handle, whose first word is the target.</remarks>
[Replaces("System.Runtime.InteropServices.GCHandle")]
internal static unsafe class GCHandleReplacements
{
    [Replace]
    public static IntPtr InternalAlloc(object? value, GCHandleType type) => Allocate((uint)type, value, null);

    [Replace]
    public static void InternalFree(IntPtr handle) => Heap.FreeHandle(handle);

    [Replace]
    public static void InternalSet(IntPtr handle, object? value) => Target(handle) = value;

    [Replace]
    public static object? InternalCompareExchange(IntPtr handle, object? value, object? oldValue) =>
        Heap.CompareExchange(ref Target(handle), oldValue, value);

    public static IntPtr Allocate(uint kind, object? target, object? dependent)
    {
        IntPtr handle = Heap.NewHandle(kind, target, dependent);
        return handle != 0 ? handle : throw OutOfMemory.Create();
    }

    public static ref object? Target(IntPtr handle) => ref Unsafe.AsRef<object?>((void*)handle);
}
