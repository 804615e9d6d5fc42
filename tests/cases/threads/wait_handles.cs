// Events, semaphores and mutexes, alone and several at once, with timeouts and abandonment.
using System;
using System.Threading;

static class Program
{
    static void Main()
    {
        using AutoResetEvent turn = new(false);
        using ManualResetEvent gate = new(false);
        using Semaphore tokens = new(1, 2);
        using Mutex mutex = new();

        Console.WriteLine("timeout: " + turn.WaitOne(5));
        Console.WriteLine("any: " + WaitHandle.WaitAny([turn, gate, tokens], 0));
        Console.WriteLine("none: " + (WaitHandle.WaitAny([turn, gate, tokens], 5) == WaitHandle.WaitTimeout));
        Console.WriteLine("released from: " + tokens.Release(2));
        Try(() => tokens.Release());
        Try(mutex.ReleaseMutex);
        Try(() => WaitHandle.WaitAll([gate, gate], 0));

        Thread all = Start(() => Console.WriteLine("all: " + WaitHandle.WaitAll([turn, gate, tokens])));
        turn.Set();
        Console.WriteLine("a wait for all takes nothing early: " + turn.WaitOne(0));
        turn.Set();
        gate.Set();
        all.Join();

        Start(() => mutex.WaitOne()).Join();
        Try(() => mutex.WaitOne());
        Console.WriteLine("recursive: " + mutex.WaitOne(0));
        Start(() => Console.WriteLine("taken by another: " + mutex.WaitOne(5))).Join();
        mutex.ReleaseMutex();
        mutex.ReleaseMutex();

        gate.Reset();
        Thread echo = Start(() => WaitHandle.SignalAndWait(turn, gate));
        turn.WaitOne();
        gate.Set();
        echo.Join();

        Thread waiter = Start(() => Try(() => turn.WaitOne()));
        while ((waiter.ThreadState & ThreadState.WaitSleepJoin) == 0) Thread.Yield();
        waiter.Interrupt();
        waiter.Join();
    }

    static Thread Start(Action action)
    {
        Thread thread = new(() => action());
        thread.Start();
        return thread;
    }

    static void Try(Action action)
    {
        try { action(); }
        catch (Exception e) { Console.WriteLine(e.GetType().Name); }
    }
}
