// One op is one await Task.Yield(), through the thread pool.
using System.Threading.Tasks;

static class TaskYield
{
    static async Task<long> Sum(int count)
    {
        long total = 0;
        for (int i = 0; i < count; i++)
        {
            await Task.Yield();
            total += i;
        }
        return total;
    }

    static void Main(string[] args)
    {
        int count = 100_000 * Harness.Scale(args);
        Harness.Run(count, () => Sum(count).Result);
    }
}
