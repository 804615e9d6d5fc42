// A finalizer may bring its object back, with all that it refers to. Short weak references clear first, and long ones last.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.ConstrainedExecution;

class Phoenix(int lives)
{
    public static Phoenix Risen;
    public static int Deaths;
    public readonly string Feathers = new('f', lives);
    int lives = lives;

    ~Phoenix()
    {
        Deaths++;
        Risen = this;
        if (--lives > 0) GC.ReRegisterForFinalize(this);
    }
}

class Ordinary
{
    ~Ordinary() => Program.Order += "ordinary ";
}

class Critical : CriticalFinalizerObject
{
    ~Critical() => Program.Order += "critical ";
}

static class Program
{
    public static string Order = "";
    static WeakReference shortWeak, longWeak;
    static object[] held;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Create()
    {
        var phoenix = new Phoenix(2);
        shortWeak = new WeakReference(phoenix);
        longWeak = new WeakReference(phoenix, trackResurrection: true);
        held = [new Critical(), new Ordinary(), new Critical(), new Ordinary()];
        GC.KeepAlive(phoenix);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Report()
    {
        Console.WriteLine($"deaths {Phoenix.Deaths}, short {shortWeak.IsAlive}, long {longWeak.IsAlive}, feathers {Phoenix.Risen?.Feathers}");
        Phoenix.Risen = null;
    }

    static void Main()
    {
        Create();
        held = null;
        for (int round = 0; round < 3; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Report();
        }
        Console.WriteLine(Order.Trim());
    }
}
