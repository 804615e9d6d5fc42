// Runs each scenario until it ends without running out of memory. It checks what
// must hold either way, and prints with raw writes, which allocate nothing.
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

static class Program
{
    static readonly object Gate = new();
    static readonly Stream Output = Console.OpenStandardOutput();
    static int s_entered, s_left, s_constructions;

    static class Healthy
    {
        public static readonly int[][] Rows;
        static Healthy() { s_constructions++; Rows = [new int[3], new int[30_000]]; }
    }

    static class Broken
    {
        public static int Value;
        static Broken() { s_constructions++; Descend(2); }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Descend(int depth)
    {
        lock (Gate)
        {
            s_entered++;
            try { return depth == 0 ? throw new FormatException("bottom " + s_entered) : Descend(depth - 1) + 1; }
            catch (FormatException e) when (e.Message.ToUpperInvariant() == "") { return -1; }
            finally { s_left++; }
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Length(string? text) => text!.Length;

    static bool Throw()
    {
        try { Descend(5); }
        catch (FormatException e) { return e.ToString().Contains("bottom"); }
        return false;
    }

    static bool NullReference()
    {
        try { Length(null); }
        catch (NullReferenceException) { return true; }
        return false;
    }

    static bool Rethrow()
    {
        ExceptionDispatchInfo? captured = null;
        try
        {
            try { Descend(2); }
            catch (FormatException) { throw; }
        }
        catch (FormatException e) { captured = ExceptionDispatchInfo.Capture(e); }
        try { captured!.Throw(); }
        catch (FormatException e) { return e == captured!.SourceException && e.StackTrace != "?"; }
        return false;
    }

    static bool Initialize() => Healthy.Rows[1].Length == 30_000;

    static bool FailToInitialize()
    {
        try { Broken.Value++; }
        catch (TypeInitializationException e) when (e.InnerException is FormatException) { return true; }
        return false;
    }

    static bool StartThread()
    {
        Exception? thrown = null;
        var thread = new Thread(() => { try { Descend(2); } catch (Exception e) { thrown = e; } });
        thread.Start();
        try { thread.Join(); }
        catch (OutOfMemoryException) { thread.Join(); throw; }
        return IsShortage(thrown) ? throw thrown! : thrown is FormatException;
    }

    static bool IsShortage(Exception? e) => e is OutOfMemoryException || e is TypeInitializationException && IsShortage(e.InnerException);

    static unsafe void Run(delegate*<bool> scenario)
    {
        // A class whose constructor ran short stays broken, so a second attempt may fail too.
        for (int attempt = 0; attempt < 2; attempt++)
        {
            bool right, ranShort = false;
            try { right = scenario(); }
            catch (Exception e) { right = ranShort = IsShortage(e); }
            right &= s_entered == s_left && s_constructions <= 2 && !Monitor.IsEntered(Gate);
            Output.Write(!right ? "wrong "u8 : ranShort ? "short "u8 : "ok "u8);
            if (!ranShort) return;
        }
    }

    static unsafe void Main()
    {
        Output.Write("ready "u8);
        Run(&Throw);
        Run(&NullReference);
        Run(&Rethrow);
        Run(&Initialize);
        Run(&FailToInitialize);
        Run(&StartThread);
        GC.Collect();
        Output.Write("done"u8);
    }
}
