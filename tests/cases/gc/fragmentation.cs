// Memory that is dotted with small survivors becomes usable for large objects again. Hashes and locks move with their objects.
using System;
using System.Runtime.CompilerServices;
using System.Threading;

class Cell(Cell next, int value)
{
    public Cell Next = next;
    public readonly int Value = value;
    public int Hash;
    public byte[] Padding = new byte[400];
}

static class Program
{
    static Cell cells;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Scatter(int count)
    {
        for (int i = 0; i < count; i++) cells = new Cell(cells, i);
        GC.Collect();
        for (Cell cell = cells; cell != null; cell = cell.Next)
        {
            cell.Padding = null;
            cell.Hash = RuntimeHelpers.GetHashCode(cell);
            if (cell.Value % 10_000 == 0) Monitor.Enter(cell);
        }
    }

    static void Main()
    {
        long memory = Math.Min(GC.GetGCMemoryInfo().TotalAvailableMemoryBytes, 64 << 20);
        int count = (int)(memory * 6 / 10 / 456);
        Scatter(count);

        var blocks = new byte[10][];
        for (int i = 0; i < blocks.Length; i++) blocks[i] = new byte[memory / 20];
        GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);

        int wrong = 0;
        for (Cell cell = cells; cell != null; cell = cell.Next)
        {
            if (cell.Value != --count || cell.Hash != cell.GetHashCode() || Monitor.IsEntered(cell) != (cell.Value % 10_000 == 0)) wrong++;
        }
        Console.WriteLine($"{blocks.Length} large blocks, {count} cells missing, {wrong} wrong");
    }
}
