using System;
using System.Threading;

namespace Redline.Runtime;

[Replaces("System.WeakReference`1")]
internal static class WeakReferenceReplacements<T>
    where T : class?
{
    /// <summary>The handle's low bits are flags, of which this one outlasts it.</summary>
    private const nint TracksResurrection = 1;

    // The library's finalizer is empty, because CoreCLR's collector frees the handle.
    [Replace("Finalize")]
    public static void FreeHandle(WeakReference<T> self)
    {
        nint handle = Interlocked.Exchange(ref self._taggedHandle, self._taggedHandle & TracksResurrection) & ~TracksResurrection;
        if (handle != 0)
        {
            Heap.FreeHandle(handle);
        }
    }
}
