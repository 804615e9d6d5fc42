// Stands in for Harness.cs: runs a fixed number of rounds, and prints the longest pause that the collector reports.
// The runtime keeps only its latest collection of each kind, so a finalizer looks after every collection.
static class Harness
{
    static long longestPauseTicks;

    public static int Scale(string[] args) => 1;

    public static void Run(long ops, Func<long> round)
    {
        _ = new Watcher();
        long checksum = 0;
        for (int i = 0; i < 40; i++)
        {
            checksum = round();
            Look();
        }
        Console.WriteLine("checksum " + checksum);
        Console.WriteLine("longest_pause_ns " + longestPauseTicks * 100);
    }

    static void Look()
    {
        foreach (GCKind kind in (ReadOnlySpan<GCKind>)[GCKind.Ephemeral, GCKind.FullBlocking, GCKind.Background])
        {
            foreach (TimeSpan pause in GC.GetGCMemoryInfo(kind).PauseDurations)
            {
                if (pause.Ticks > longestPauseTicks)
                    longestPauseTicks = pause.Ticks;
            }
        }
    }

    sealed class Watcher
    {
        ~Watcher()
        {
            Look();
            _ = new Watcher();
        }
    }
}
