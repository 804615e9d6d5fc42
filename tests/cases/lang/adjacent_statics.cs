// A class's numeric statics lie in their declared order, whichever the program mentions, and in whatever order.
using System;
using System.Runtime.CompilerServices;

static class Registers
{
    public static long First, Unmentioned, Last;
}

static class Program
{
    static void Main() => Console.WriteLine(Unsafe.ByteOffset(ref Registers.Last, ref Registers.First));
}
