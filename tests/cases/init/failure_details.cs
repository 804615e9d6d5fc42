// What a TypeInitializationException names and holds, and how far filters and finally blocks see the cause.
using System;

namespace Demo;

class Outer
{
    public class Nested<T>
    {
        public static int Value = 1;
        static Nested() => throw new FormatException(typeof(T).Name);
    }
}

class First
{
    public static int Value = 1;
    static First() => Value = Second.Value;
}

class Second
{
    public static int Value = 1;

    static Second()
    {
        try { throw new FormatException("second"); }
        finally { Console.WriteLine("finally in the constructor"); }
    }
}

class Recovers
{
    public static int Value = 1;

    static Recovers()
    {
        try { Value = Second.Value; }
        catch (TypeInitializationException) { Value = 7; }
    }
}

static class Program
{
    static bool Sees(Exception e)
    {
        Console.Write("filter sees");
        for (; e != null; e = e.InnerException) Console.Write(" " + ((e as TypeInitializationException)?.TypeName ?? e.Message));
        Console.WriteLine();
        return true;
    }

    static Exception Try(Func<int> read)
    {
        try { Console.WriteLine(read()); }
        catch (Exception e) when (Sees(e)) { return e; }
        return null;
    }

    static void Main()
    {
        Console.WriteLine(Try(() => Outer.Nested<int>.Value).Message);
        Try(() => Outer.Nested<string>.Value);
        Exception first = Try(() => First.Value), second = Try(() => Second.Value);
        Console.WriteLine(ReferenceEquals(first.InnerException, second));
        Console.WriteLine(second.InnerException.StackTrace.Split(" in ")[0]);
        Try(() => Recovers.Value);
    }
}
