// ControlledExecution.Run aborts loops, but no handler or static constructor, and runs every finally.
#pragma warning disable SYSLIB0046
using System;
using System.Runtime;
using System.Threading;

static class Program
{
    static CancellationTokenSource s_source;

    static class Slow
    {
        static Slow() { CancelAndDawdle(); Console.Write("constructed "); }
        public static void Touch() { }
    }

    static void CancelSoon() => new Thread(() => { Thread.Sleep(20); s_source.Cancel(); }).Start();

    // Gives an abort every chance: a loop, calls, a wait and the end of a catch.
    static void CancelAndDawdle()
    {
        CancelSoon();
        while (!s_source.IsCancellationRequested) { }
        Thread.Sleep(30);
        try { throw new FormatException(); }
        catch (FormatException) { }
    }

    static void Spin() { while (true) { } }

    static long Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);

    static void Run(string name, Action action)
    {
        Console.Write(name + ": ");
        s_source = new CancellationTokenSource();
        try
        {
            ControlledExecution.Run(action, s_source.Token);
            Console.WriteLine("finished");
        }
        catch (OperationCanceledException e)
        {
            Console.WriteLine("cancelled " + (e.CancellationToken == s_source.Token));
        }
    }

    static void Main()
    {
        Run("nothing", () => { });
        Run("loop", () => { try { CancelSoon(); Spin(); } finally { Console.Write("finally "); } });
        Run("itself", () => { s_source.Cancel(); Console.Write("not reached "); });
        Run("swallowed", () =>
        {
            try { CancelSoon(); Spin(); }
            catch (Exception e) { Console.Write(e.GetType().Name + " "); }
            Spin();
        });
        Run("in finally", () =>
        {
            try { Console.Write("try "); }
            finally { CancelAndDawdle(); Console.Write("completed "); }
            Spin();
        });
        Run("after a finally throws", () =>
        {
            try
            {
                try { throw new FormatException(); }
                finally { throw new ArgumentException(); }
            }
            catch (ArgumentException) { }
            catch (FormatException) { }
            CancelSoon();
            Spin();
        });
        Run("in constructor", () => { Slow.Touch(); Spin(); });
        Run("afterwards", () => Console.Write(Fibonacci(10) + " "));
    }
}
