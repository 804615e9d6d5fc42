using System;
using System.Diagnostics;
using System.Text;

namespace Redline.Runtime;

[Replaces("System.Diagnostics.StackTrace")]
internal static class StackTraceReplacements
{
    [Replace]
    private static void CaptureStackTrace(StackTrace self, int skipFrames, bool needFileInfo, Exception? exception)
    {
        Trace trace = exception is null ? Trace.OfCurrentThread() : Trace.Of(exception);
        int first = exception is null ? FramesOfDiagnostics(trace) : 0;
        first += Math.Min(skipFrames, trace.Count - first);

        var frames = new StackFrame[trace.Count - first];
        for (int i = 0; i < frames.Length; i++)
        {
            frames[i] = StackFrameReplacements.Create(trace[first + i], needFileInfo);
        }

        self._stackFrames = frames;
        self._numOfFrames = frames.Length;
    }

    [Replace]
    private static void ToString(StackTrace self, StackTrace.TraceFormat format, StringBuilder builder)
    {
        var trace = new Trace();
        for (int i = 0; i < self._numOfFrames; i++)
        {
            if (self.GetFrame(i) is StackFrame frame && frame._method is TracedMethod method)
            {
                trace.Add(new Trace.Frame(method.Place, frame.GetFileName() is not null, frame.IsLastFrameFromForeignExceptionStackTrace));
            }
        }

        builder.Append(trace.ToString());
        if (format == StackTrace.TraceFormat.TrailingNewLine)
        {
            builder.AppendLine();
        }
    }

    /// <summary>Counts the frames at the top of a thread's trace that belong to the making of it.</summary>
    public static int FramesOfDiagnostics(Trace trace)
    {
        int count = 0;
        while (count < trace.Count && TracedType.NamespaceOf(trace[count].Place.Type) == "System.Diagnostics")
        {
            count++;
        }

        return count;
    }
}
