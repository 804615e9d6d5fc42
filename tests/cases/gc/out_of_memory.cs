// A full heap throws OutOfMemoryException through finally blocks, and the program goes on once it lets go.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

class Link(Link next, int size)
{
    public readonly Link Next = next;
    public readonly byte[] Payload = new byte[size];
}

static class Program
{
    static Link chain;
    static int finallies;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fill(int size)
    {
        try
        {
            while (true) chain = new Link(chain, size);
        }
        finally
        {
            finallies++;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool FillAndLetGo(int size)
    {
        try
        {
            Fill(size);
        }
        catch (OutOfMemoryException)
        {
        }
        long bytes = 0;
        for (Link link = chain; link != null; link = link.Next) bytes += link.Payload.Length;
        chain = null;
        return bytes > 5_000_000;
    }

    static void Main()
    {
        Console.WriteLine("filling");
        foreach (int size in new[] { 1000, 1_000_000, 20_000, 1000 })
        {
            bool roomy = FillAndLetGo(size);
            Console.WriteLine($"links of {size}: had room {roomy}, finally blocks {finallies}");
        }

        try
        {
            Fill(100_000);
        }
        catch (OutOfMemoryException e)
        {
            chain = null;
            Console.WriteLine($"{e.Message} {e.HResult:X} {e.StackTrace.Contains("Fill")}");
        }

        // The heap is still full, of garbage.
        Marshal.FreeHGlobal(Marshal.AllocHGlobal((nint)(GC.GetGCMemoryInfo().TotalAvailableMemoryBytes / 2)));
        Console.WriteLine("native memory is available");
    }
}
