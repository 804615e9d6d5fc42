// Stands in for Harness.cs: runs one round, so that the time of the whole process is that of a first use.
static class Harness
{
    public static int Scale(string[] args) => 1;

    public static void Run(long ops, Func<long> round) => Console.WriteLine("checksum " + round());
}
