using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;

namespace Redline.Runtime;

[Replaces("System.Runtime.ExceptionServices.ExceptionDispatchInfo")]
internal static class ExceptionDispatchInfoReplacements
{
    /// <summary>The captured trace goes straight to the unwinder, so threads that throw one exception at once each extend their own.</summary>
    [Replace]
    [DoesNotReturn]
    private static void Throw(ExceptionDispatchInfo self)
    {
        Exception exception = self._exception;
        exception._remoteStackTraceString = self._dispatchState.RemoteStackTrace;
        Unwinder.Redispatch(exception, self._dispatchState.StackTrace, skipFrames: 0);
    }
}
