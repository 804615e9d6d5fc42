// A thread's states and stack size; foreground threads keep the program alive, and background ones do not.
using System;
using System.Threading;

static class Program
{
    [ThreadStatic] static string? t_name;

    static void Main()
    {
        AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine("exit");
        Thread main = Thread.CurrentThread;
        Console.WriteLine($"{main.ManagedThreadId} {main.ThreadState} {main.IsBackground} {main.Priority}");

        Thread deep = new(() => Console.WriteLine("depth " + Descend(100_000)), 256 << 20) { Name = "deep" };
        Console.WriteLine($"{deep.Name} {deep.ThreadState} {deep.IsAlive}");
        Try(deep.Join);
        deep.Start();
        deep.Join();
        Console.WriteLine($"{deep.ThreadState} {deep.IsAlive}");
        Try(deep.Start);
        Try(() => deep.IsBackground = true);

        for (int i = 0; i < 3; i++)
        {
            Thread fresh = new(() => { Console.WriteLine(t_name ?? "no name yet"); t_name = "used"; });
            fresh.Start();
            fresh.Join();
        }

        new Thread(() => { while (true) Thread.SpinWait(1); }) { IsBackground = true }.Start();
        new Thread(() => { Thread.Sleep(100); Console.WriteLine("after Main"); }).Start();
        Console.WriteLine("Main returns");
    }

    static int Descend(int depth)
    {
        Span<byte> frame = stackalloc byte[200];
        frame[depth % 200] = 1;
        return depth == 0 ? 0 : Descend(depth - 1) + frame[depth % 200];
    }

    static void Try(Action action)
    {
        try { action(); }
        catch (ThreadStateException e) { Console.WriteLine(e.Message); }
    }
}
