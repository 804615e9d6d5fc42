// A pointer that is not null, but lies in the first page, still throws after a test for null.
using System;
using System.Runtime.CompilerServices;

unsafe class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Read(int* pointer) => pointer != null ? *pointer : -1;

    static void Main()
    {
        Console.WriteLine(Read(null));
        try { Console.WriteLine(Read((int*)8)); }
        catch (NullReferenceException) { Console.WriteLine("NullReferenceException"); }
    }
}
