// Two threads take turns through Monitor.Wait and Pulse. One op is one turn.
using System.Threading;

static class PingPong
{
    static readonly object Gate = new();
    static int turn;
    static long total;

    static void Play(int first, int turns)
    {
        for (int mine = first; mine < turns; mine += 2)
        {
            lock (Gate)
            {
                while (turn != mine) Monitor.Wait(Gate);
                total = total * 31 + turn++;
                Monitor.Pulse(Gate);
            }
        }
    }

    static void Main(string[] args)
    {
        int turns = 10_000 * Harness.Scale(args);
        Harness.Run(turns, () =>
        {
            (turn, total) = (0, 0);
            var other = new Thread(() => Play(1, turns));
            other.Start();
            Play(0, turns);
            other.Join();
            return total;
        });
    }
}
