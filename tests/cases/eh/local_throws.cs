// A throw that the compiler can match to its catch acts like any other: locals, clause order, traces and events.
using System;
using System.Diagnostics;
using System.Linq;

static class Program
{
    static int Checked(int value) => value % 3 == 0 ? throw new ArgumentOutOfRangeException() : value;

    static string Names(Exception e) => string.Join("<", new StackTrace(e).GetFrames().Select(frame => frame.GetMethod().Name));

    static int Loop(int count)
    {
        int sum = 0, step = 0;
        for (int i = 1; i <= count; i++)
        {
            try
            {
                try
                {
                    step = 1;
                    if (i % 5 == 0) throw new FormatException();
                    step = 2;
                    sum += Checked(i);
                    step = 3;
                    if (i % 7 == 0) throw new ArgumentException();
                    step = 4;
                    sum += 100 / (i % 11);
                }
                catch (FormatException) { sum += 1000 * step; }
            }
            catch (ArgumentOutOfRangeException) { sum -= step; }
            catch (SystemException e) { sum += e is ArgumentException ? step * 7 : step * 13; }
        }
        return sum;
    }

    static Exception Inner(int value)
    {
        try { Checked(value); }
        catch (ArgumentException e) { return e; }
        return null;
    }

    static Exception Outer(int value) => Inner(value);

    static void Rethrows(int value)
    {
        try { Checked(value); }
        catch (ArgumentException) { throw; }
    }

    static void Main(string[] args)
    {
        Console.WriteLine(Loop(100 + args.Length));
        Console.WriteLine(Names(Outer(args.Length)));
        try { Rethrows(args.Length); }
        catch (Exception e) { Console.WriteLine(Names(e)); }

        int events = 0;
        AppDomain.CurrentDomain.FirstChanceException += (_, _) => events++;
        Loop(20 + args.Length);
        Console.WriteLine(events);
    }
}
