using System;
using System.Threading;

namespace Redline.Runtime;

/// <summary>The first and the last managed code that a program runs.</summary>
internal static class Startup
{
    private static int s_exitingThread;

    public static int ExitCode { get; set; }

    [Export("start.managedMain")]
    public static nint Run(nint first, nint second)
    {
        Throwing.Initialize();
        OutOfMemory.Prepare();
        string[] commandLine = Machine.Split(Machine.Arguments());
        Environment.s_commandLineArgs = commandLine;
        string[] arguments = new string[Math.Max(commandLine.Length - 1, 0)];
        for (int i = 0; i < arguments.Length; i++)
        {
            arguments[i] = commandLine[i + 1];
        }

        if (Intrinsics.CallMain(arguments) is int result)
        {
            ExitCode = result;
        }

        FinishMain();
        Exit();
        return 0;
    }

    /// <summary>Raises ProcessExit, whose handlers may change the exit code, and stops the machine.</summary>
    public static void Exit()
    {
        int self = Environment.CurrentManagedThreadId;
        int first = Interlocked.CompareExchange(ref s_exitingThread, self, 0);
        if (first == 0)
        {
            AppDomain.OnProcessExit();
        }
        else if (first != self)
        {
            Sleep(long.MaxValue);
        }

        Machine.Exit(ExitCode);
    }

    [Kernel("sys.FinishMain")]
    private static extern void FinishMain();

    [Kernel("sched.Sleep")]
    private static extern void Sleep(long deadline);
}
