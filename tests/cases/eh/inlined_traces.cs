// Inlining does not show in a trace: inlined frames are there, and the trace ends at the method that catches.
using System;
using System.Diagnostics;
using System.Linq;

static class Program
{
    static int s_zero = Environment.ProcessorCount < 0 ? 1 : 0;

    static int Leaf(int[] values) => values[s_zero];
    static int Middle(int[] values) => Leaf(values) + 1;

    static Exception Catcher(int[] values)
    {
        try { Middle(values); }
        catch (Exception e) { return e; }
        return null;
    }

    static Exception Outside(int[] values) => Catcher(values);

    static int Rethrower(int[] values)
    {
        try { return Middle(values); }
        catch (Exception) { throw; }
    }

    static int AboveRethrower(int[] values) => Rethrower(values) + 1;

    static int Filtering(int[] values)
    {
        try { return Middle(values); }
        catch (Exception e) when (Show("filter sees", e)) { return 0; }
    }

    static int AboveFiltering(int[] values) => Filtering(values) + 1;

    static bool Show(string title, Exception e)
    {
        var methods = new StackTrace(e).GetFrames().Select(f => f.GetMethod()).Where(m => m.DeclaringType.Name == "Program");
        Console.WriteLine($"{title} {e.GetType().Name}: {string.Join(" < ", methods.Select(m => m.Name))}");
        return false;
    }

    static void Main()
    {
        Show("caught", Outside(null));
        Show("caught", Outside(new int[0]));
        try { AboveRethrower(null); }
        catch (Exception e) { Show("rethrown", e); }
        try { AboveFiltering(null); }
        catch (Exception e) { Show("declined", e); }
    }
}
