// Traces keep every frame, however deep the stack is and however often the exception is passed on.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    static int Descend(int depth) => depth == 0 ? throw new FormatException() : Descend(depth - 1) + 1;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    static int Filtered(int depth)
    {
        try { return depth == 0 ? Descend(3) : Filtered(depth - 1) + 1; }
        catch (Exception) when (depth < 0) { return 0; }
    }

    static Exception Catch(Func<int, int> action, int argument)
    {
        try { action(argument); }
        catch (Exception e) { return e; }
        return null;
    }

    static void Main()
    {
        foreach (int depth in new[] { 0, 29, 30, 31, 61, 62, 63, 64, 126, 127, 5000 })
        {
            Console.Write(new StackTrace(Catch(Descend, depth)).FrameCount - depth + " ");
        }
        Console.WriteLine(new StackTrace(Catch(Filtered, 200)).FrameCount);

        Exception passed = Catch(Descend, 1);
        for (int i = 0; i < 1000; i++)
        {
            try { ExceptionDispatchInfo.Capture(passed).Throw(); }
            catch (Exception) { }
        }
        Console.WriteLine(passed.StackTrace.Split('\n').Length);
    }
}
