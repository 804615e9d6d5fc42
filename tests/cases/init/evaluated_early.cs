// Static constructors that the compiler can run give what they would at run time, and those that look outside themselves stay lazy.
using System;
using System.Runtime.CompilerServices;

record Point(int X, string Label);

static class Tables
{
    public static readonly int[] Squares = Build(10);
    public static readonly int[] Alias = Squares;
    public static readonly double Root = Math.Sqrt(2);
    public static readonly (sbyte, string, float) Mixed = (-3, "text", 1.5f);
    public static readonly Point Origin = new(7, "origin");
    public static readonly Func<int, int> Twice = x => 2 * x;
    public static int Counter = 41;

    static int[] Build(int count)
    {
        var squares = new int[count];
        for (int i = 0; i < count; i++) squares[i] = i * i;
        return squares;
    }
}

static class SeesCounter
{
    public static readonly int Value;
    static SeesCounter() => Value = Tables.Counter;
}

static class SeesElement
{
    public static readonly int Value;
    static SeesElement() => Value = Tables.Squares[3] + Tables.Origin.X;
}

static class Throws
{
    public static readonly int Value;
    static Throws() => Value = Tables.Squares[Tables.Squares.Length];
}

static class Dropped
{
    public static object Value = new();
}

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Drop()
    {
        var weak = new WeakReference(Dropped.Value);
        Dropped.Value = null;
        return weak;
    }

    static Func<int> Constant() => () => 5;

    static void Main()
    {
        Console.WriteLine($"{string.Join(",", Tables.Squares)} {Tables.Root} {Tables.Mixed} {Tables.Origin} {Tables.Twice(4)}");
        Tables.Counter++;
        Tables.Alias[3] = 100;
        Console.WriteLine($"{SeesCounter.Value} {SeesElement.Value} {Tables.Squares[3]}");
        try
        {
            Console.WriteLine(Throws.Value);
        }
        catch (TypeInitializationException e)
        {
            Console.WriteLine(e.InnerException.GetType().Name);
        }

        RuntimeHelpers.RunClassConstructor(typeof(Tables).TypeHandle);
        lock (Tables.Origin) Console.WriteLine($"{Tables.Counter} {Tables.Origin with { X = 8 }}");
        Console.WriteLine($"{ReferenceEquals(Constant(), Constant())} {(Constant() + Constant()).GetInvocationList().Length}");

        WeakReference weak = Drop();
        GC.Collect();
        Console.WriteLine("alive: " + weak.IsAlive);
    }
}
