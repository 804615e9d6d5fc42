// One op makes a thread, starts it and joins it.
using System.Threading;

static class ThreadStart
{
    static void Main(string[] args)
    {
        int count = 500 * Harness.Scale(args);
        Harness.Run(count, () =>
        {
            long total = 0;
            for (int i = 0; i < count; i++)
            {
                var thread = new Thread(() => total = total * 31 + i);
                thread.Start();
                thread.Join();
            }
            return total;
        });
    }
}
