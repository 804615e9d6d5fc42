// The text of a trace is .NET's: nested and generic names, parameters, iterators, async methods and hidden frames.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Threading.Tasks;

namespace Shop.Orders;

class Basket<T>
{
    public struct Line
    {
        [MethodImpl(Program.Exact)]
        public Line(ref int count, T[] items, List<T> rest) => throw new FormatException("line");
    }

    [MethodImpl(Program.Exact)]
    public static void Add<TKey, TValue>(TKey key, out TValue value, int[,] grid, int? limit)
    {
        int count = 0;
        value = default;
        _ = new Line(ref count, null, null);
    }
}

static class Program
{
    public const MethodImplOptions Exact = MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization;

    static int Total
    {
        [MethodImpl(Exact)]
        get => throw new InvalidOperationException("total");
    }

    static IEnumerable<int> Totals(int count)
    {
        yield return count;
        yield return Total;
    }

    static async Task<int> InnerAsync(string name)
    {
        await Task.CompletedTask;
        return Total;
    }

    static async Task<int> OuterAsync() => await InnerAsync("x") + 1;

    [StackTraceHidden]
    [MethodImpl(Exact)]
    static int Hidden() => Total;

    [MethodImpl(Exact)]
    static void Replay()
    {
        ExceptionDispatchInfo captured = null;
        try { Hidden(); }
        catch (Exception e) { captured = ExceptionDispatchInfo.Capture(e); }
        try { captured.Throw(); }
        catch (Exception) { }
        captured.Throw();
    }

    [MethodImpl(Exact)]
    static void RethrowTwice()
    {
        try
        {
            try
            {
                Hidden();
            }
            catch
            {
                throw;
            }
        }
        catch
        {
            throw;
        }
    }

    [MethodImpl(Exact)]
    static void Wrap()
    {
        try { Hidden(); }
        catch (Exception e) { throw new AggregateException("both", e, new FormatException("never thrown")); }
    }

    [MethodImpl(Exact)]
    static void Show(int example)
    {
        try
        {
            if (example == 0) Basket<string>.Add(1, out string _, null, null);
            if (example == 1) foreach (int total in Totals(1)) { }
            if (example == 2) OuterAsync().GetAwaiter().GetResult();
            if (example == 3) Replay();
            if (example == 4) RethrowTwice();
            if (example == 5) Wrap();
            if (example == 6) throw ExceptionDispatchInfo.SetRemoteStackTrace(new Exception("remote"), "   at Elsewhere()");
        }
        catch (Exception e)
        {
            foreach (string line in e.ToString().Split('\n'))
            {
                int path = line.IndexOf(" in ", StringComparison.Ordinal);
                Console.WriteLine(path < 0 ? line : line[..path] + line[line.LastIndexOf(':')..]);
            }
        }
    }

    static void Main()
    {
        for (int example = 0; example <= 6; example++) Show(example);
    }
}
