using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[Replaces("System.Diagnostics.StackFrame")]
internal static unsafe class StackFrameReplacements
{
    [Replace]
    private static void BuildStackFrame(StackFrame self, int skipFrames, bool needFileInfo)
    {
        Trace trace = Trace.OfCurrentThread();
        long index = (long)StackTraceReplacements.FramesOfDiagnostics(trace) + skipFrames;
        if (index >= 0 && index < trace.Count)
        {
            Fill(self, trace[(int)index], needFileInfo);
        }
    }

    /// <summary>A frame holds only a stand-in, so a program that just prints traces carries no reflection.</summary>
    [Replace]
    private static MethodBase? GetMethod(StackFrame self) => self._method is TracedMethod method ? TracedMembers.MethodAt(method.Place) : null;

    /// <summary>Makes a frame without its constructors, each of which would walk the stack.</summary>
    public static StackFrame Create(Trace.Frame source, bool needFileInfo)
    {
        var frame = Unsafe.As<StackFrame>(Allocation.NewObject(Intrinsics.Allocatable(typeof(StackFrame))));
        frame.InitMembers();
        Fill(frame, source, needFileInfo);
        return frame;
    }

    private static void Fill(StackFrame frame, Trace.Frame source, bool needFileInfo)
    {
        frame._method = new TracedMethod(source.Place);
        frame._isLastFrameFromForeignExceptionStackTrace = source.EndsEarlierThrow;
        if (needFileInfo)
        {
            frame._fileName = source.Place.File;
            frame._lineNumber = source.Place.Line;
        }
    }
}
