// A lock that no other thread wants. One op is one lock statement.
static class UncontendedLock
{
    static readonly object Gate = new();
    static long total;

    static void Main(string[] args)
    {
        int count = 2_000_000 * Harness.Scale(args);
        Harness.Run(count, () =>
        {
            total = 0;
            for (int i = 0; i < count; i++)
                lock (Gate) total += i;
            return total;
        });
    }
}
