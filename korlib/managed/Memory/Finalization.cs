using System;
using System.Runtime.CompilerServices;
using System.Runtime.ConstrainedExecution;
using System.Runtime.ExceptionServices;

namespace Redline.Runtime;

/// <summary>The managed half of finalization.</summary>
internal static class Finalization
{
    public static void Register(object value)
    {
        if (!Heap.RegisterFinalizer(value, value is CriticalFinalizerObject))
        {
            throw OutOfMemory.Create();
        }
    }

    [Export("heap.finalize")]
    private static nint RunFinalizer(object value, nint unused)
    {
        try
        {
            CallFinalizer(value);
        }
        catch (Exception exception) when (ExceptionHandling.IsHandledByGlobalHandler(exception))
        {
        }

        return 0;
    }

    /// <summary>Calls the virtual Finalize, which C# cannot name. The compiler supplies it.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern void CallFinalizer(object o);
}
