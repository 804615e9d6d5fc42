using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Redline.Runtime;

[Replaces("System.AppDomain")]
internal static unsafe class AppDomainExceptionReplacements
{
    /// <summary>Only a program that subscribes has the unwinder stop to raise the event.</summary>
    [Replace("add_FirstChanceException")]
    private static void Subscribe(AppDomain self, EventHandler<FirstChanceExceptionEventArgs>? handler)
    {
        EventHandler<FirstChanceExceptionEventArgs>? before;
        do
        {
            before = AppContext.FirstChanceException;
        }
        while (!ReferenceEquals(Interlocked.CompareExchange(ref AppContext.FirstChanceException, before + handler, before), before));
        Unwinder.Observe(&Raise);
    }

    private static nint Raise(Exception exception, nint unused)
    {
        AppContext.FirstChanceException?.Invoke(AppDomain.CurrentDomain, new FirstChanceExceptionEventArgs(exception));
        return 0;
    }
}
