// An exception passes through ten async methods that have all been suspended. One op is one such exception.
using System;
using System.Threading.Tasks;

static class AwaitChain
{
    static async Task<int> Descend(int depth, int code)
    {
        if (depth > 1) return await Descend(depth - 1, code) + 1;
        await Task.Yield();
        throw new CodeException(code);
    }

    static async Task<long> Sum(int count)
    {
        long total = 0;
        for (int code = 0; code < count; code++)
        {
            try { total += await Descend(10, code); }
            catch (CodeException e) { total = total * 31 + e.Code; }
        }
        return total;
    }

    static void Main(string[] args)
    {
        int count = 1_000 * Harness.Scale(args);
        Harness.Run(count, () => Sum(count).Result);
    }
}

sealed class CodeException(int code) : Exception("failed")
{
    public int Code { get; } = code;
}
