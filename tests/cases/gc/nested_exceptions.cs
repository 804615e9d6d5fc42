// Exceptions that wait beneath others, and objects that only a thread static holds, survive collections that move everything else.
using System;
using System.Runtime.CompilerServices;

static class Program
{
    [ThreadStatic] static string[] perThread;
    static object sink;

    static bool Churn()
    {
        for (int i = 0; i < 2000; i++) sink = new FormatException("decoy " + i);
        GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Raise(int depth)
    {
        perThread[depth] = "static " + depth;
        throw new InvalidOperationException("level " + depth);
    }

    static bool Nest(int depth)
    {
        try
        {
            try
            {
                try
                {
                    Raise(depth);
                }
                finally
                {
                    if (depth == 0) Nest(1);
                }
            }
            catch when (depth != 1 || Nest(2))
            {
                if (depth == 2) Nest(3);
                Churn();
                throw;
            }
        }
        catch (InvalidOperationException e)
        {
            Churn();
            Console.WriteLine($"{e.Message}, {perThread[depth]}, traced {e.StackTrace.Contains("Raise")}");
        }
        return true;
    }

    static void Main()
    {
        perThread = new string[4];
        Nest(0);
    }
}
