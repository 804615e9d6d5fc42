// StackTrace, StackFrame and the members of Exception that read a trace.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Demo;

static class Program
{
    const MethodImplOptions Exact = MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization;

    class Nested
    {
        [MethodImpl(Exact)]
        public static void Look()
        {
            var trace = new StackTrace(fNeedFileInfo: true);
            foreach (StackFrame frame in trace.GetFrames())
            {
                Type type = frame.GetMethod().DeclaringType;
                Console.WriteLine($"{type.FullName} | {type.Namespace} | {type.Name} | {frame.GetMethod().Name} | {frame.GetFileLineNumber()}");
            }
            Console.WriteLine(trace.GetFrame(0).GetFileName().EndsWith("stack_frames.cs"));
            Console.Write(new StackTrace());
            Console.Write(new StackTrace(skipFrames: 1));
            Console.WriteLine(new StackTrace(skipFrames: 100).FrameCount);
            Console.WriteLine(new StackFrame(1).GetMethod().Name);
            Console.WriteLine(new StackFrame(100).GetMethod() == null);
            Console.WriteLine(Environment.StackTrace.Split('\n')[0]);
        }
    }

    [MethodImpl(Exact)]
    static void Fail() => throw new InvalidOperationException();

    [MethodImpl(Exact)]
    static void Main()
    {
        Nested.Look();
        var unthrown = new Exception();
        Console.WriteLine($"{unthrown.Source == null} {unthrown.TargetSite == null} {new StackTrace(unthrown).FrameCount}");

        AppDomain.CurrentDomain.FirstChanceException += (_, e) => Console.Write("first chance" + new StackTrace(e.Exception));
        try
        {
            Fail();
        }
        catch (Exception e)
        {
            Console.WriteLine($"{e.TargetSite.Name} {e.Source == typeof(Program).Assembly.GetName().Name}");
            Console.Write(new StackTrace(e, skipFrames: 1));
        }
    }
}
