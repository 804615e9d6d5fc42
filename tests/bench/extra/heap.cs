// Loads the collector in the way that the argument names, and prints what the GC class saw of it.
using System.Runtime.CompilerServices;

const long MiB = 1 << 20;
long checksum = args[0] switch
{
    "garbage" => Garbage(20_000_000_000),
    "throws" => Throws(50_000_000),
    "mix" => Mix(live: GC.GetGCMemoryInfo().TotalAvailableMemoryBytes * 6 / 10, total: 4_000_000_000),
    _ => Live(long.Parse(args[0]) * MiB),
};
Console.WriteLine("checksum " + checksum);
Console.WriteLine("allocated " + GC.GetTotalAllocatedBytes());
Console.WriteLine("collections " + GC.CollectionCount(0));
Console.WriteLine("full_collections " + GC.CollectionCount(2));
Console.WriteLine("paused_ns " + GC.GetTotalPauseDuration().Ticks * 100);

static long Garbage(long total)
{
    var recent = new byte[256][];
    long count = 0;
    for (long bytes = 0; bytes < total; count++)
        bytes += (recent[count % recent.Length] = new byte[count % 200]).Length;
    return count;
}

static long Throws(int count)
{
    long caught = 0;
    for (int i = 0; i < count; i++)
    {
        try
        {
            Raise();
        }
        catch (InvalidOperationException)
        {
            caught++;
        }
    }
    return caught;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Raise() => throw new InvalidOperationException("again");
}

// Arrays of 16 bytes to 512 KiB, with as many bytes in each power of two, die at random.
static long Mix(long live, long total)
{
    const int Header = 16;
    var random = new Random(1);
    var arrays = new List<byte[]>();
    long held = 0, checksum = 0;
    for (long bytes = 0; bytes < total;)
    {
        int power = 16 << int.TrailingZeroCount(random.Next() | 1 << 14);
        var array = new byte[power + random.Next(power)];
        array[0] = array[^1] = (byte)array.Length;
        arrays.Add(array);
        bytes += array.Length;
        for (held += Header + array.Length; held + 8L * arrays.Capacity > live; arrays.RemoveAt(arrays.Count - 1))
        {
            int victim = random.Next(arrays.Count);
            byte[] dying = arrays[victim];
            if (dying[0] != (byte)dying.Length || dying[^1] != dying[0])
                throw new InvalidDataException("An array has lost its contents.");
            checksum += dying[0];
            held -= Header + dying.Length;
            arrays[victim] = arrays[^1];
        }
    }
    return checksum;
}

// Prints the shortest of several full collections of that many bytes of trees.
static long Live(long bytes)
{
    const int Depth = 14;
    var trees = new List<Tree>();
    while (trees.Count * (32L << Depth) < bytes)
        trees.Add(Tree.Build(Depth));
    long best = long.MaxValue;
    for (int i = 0; i < 5; i++)
    {
        GC.Collect();
        best = Math.Min(best, GC.GetGCMemoryInfo(GCKind.FullBlocking).PauseDurations[0].Ticks * 100);
    }
    Console.WriteLine("full_ns " + best);
    return trees.Sum(tree => (long)tree.Depth);
}

sealed record Tree(Tree? Left, Tree? Right, int Depth)
{
    public static Tree Build(int depth) => depth == 1 ? new(null, null, 1) : new(Build(depth - 1), Build(depth - 1), depth);
}
