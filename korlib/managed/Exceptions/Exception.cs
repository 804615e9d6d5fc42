using System;
using System.Reflection;

namespace Redline.Runtime;

[Replaces("System.Exception")]
internal static class ExceptionReplacements
{
    /// <summary>A trace supersedes the text that deserialization left, which spares each throw clearing that.</summary>
    [Replace("get_SerializationStackTraceString")]
    private static string? GetLocalStackTrace(Exception self) => self._stackTrace is null ? self._stackTraceString : Trace.Of(self).ToString();

    [Replace("get_StackTrace")]
    private static string? GetStackTrace(Exception self) =>
        GetLocalStackTrace(self) is string local ? self._remoteStackTraceString + local : self._remoteStackTraceString;

    [Replace("get_Source")]
    private static string? GetSource(Exception self) =>
        self._source ??= self._stackTrace is null ? null : Origin(self)?.Assembly ?? "<unknown>";

    [Replace]
    private static MethodBase? GetExceptionMethodFromStackTrace(Exception self) => Origin(self) is Place place ? TracedMembers.MethodAt(place) : null;

    /// <summary>A trace never changes once it is stored, so there is nothing to freeze.</summary>
    [Replace]
    private static Exception.DispatchState CaptureDispatchState(Exception self) =>
        new(self._stackTrace, self._remoteStackTraceString, default, null);

    [Replace]
    private static bool IsImmutableAgileException(Exception exception) => false;

    [Replace]
    private static string GetMessageFromNativeResources(Exception.ExceptionMessageKind kind) => kind switch
    {
        Exception.ExceptionMessageKind.ThreadAbort => "Thread was being aborted.",
        Exception.ExceptionMessageKind.ThreadInterrupted => "Thread was interrupted from a waiting state.",
        _ => "Insufficient memory to continue the execution of the program.",
    };

    private static Place? Origin(Exception exception) => Trace.Of(exception) is { Count: > 0 } trace ? trace[0].Place : null;
}
