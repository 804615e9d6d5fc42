// Failed casts, unboxings, array stores and activations give .NET's exceptions and messages.
using System;
using System.Collections.Generic;

namespace Farm;

class Barn
{
    public class Stall<T>;
    public struct Door;
}

abstract class Plan;
class Needy(int size) { public int Size = size; }
class Grumpy { public Grumpy() => throw new FormatException("not today"); }
struct Counted { public int Start; public Counted() => Start = 7; }

static class Program
{
    static void Try(Func<object> action)
    {
        try
        {
            Console.WriteLine(action());
        }
        catch (Exception e)
        {
            Console.WriteLine($"{e.GetType().Name}: {e.Message} {e.InnerException?.Message}".TrimEnd());
        }
    }

    static T Cast<T>(object value) => (T)value;

    static void Main()
    {
        Try(() => Cast<string>(1));
        Try(() => Cast<long>(1));
        Try(() => Cast<long?>(1));
        Try(() => Cast<DayOfWeek?>(1));
        Try(() => Cast<int>(null));
        Try(() => Cast<IDisposable>(new Barn.Door()));
        Try(() => Cast<Barn.Door[]>(new Barn.Stall<Barn.Door>()));
        Try(() => Cast<List<Barn>>(new int[1, 1]));
        Try(() => Cast<uint[]>(new int[3]).Length);
        Try(() => Cast<object[]>(new string[1])[0] = 1);
        Try(() => Cast<IComparable[]>(new string[1])[0] = "fits");
        Try(() => Activator.CreateInstance<Counted>().Start);
        Try(() => Activator.CreateInstance<Barn>());
        Try(() => Activator.CreateInstance<int?>() == null);
        Try(() => Activator.CreateInstance<Plan>());
        Try(() => Activator.CreateInstance<IDisposable>());
        Try(() => Activator.CreateInstance<Needy>());
        Try(() => Activator.CreateInstance<Grumpy>());
    }
}
