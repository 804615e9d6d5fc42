// Finally blocks nested deep inside each other's handlers each run once, on normal exits and while an exception passes.
using System;

static class Program
{
    static int failAt;

    static void Step(int step)
    {
        Console.Write(step + " ");
        if (step == failAt) throw new InvalidOperationException("at " + step);
    }

    static int Nested(bool early)
    {
        try
        {
            Step(0);
            if (early) return -1;
        }
        finally
        {
            try { Step(1); } finally {
            try { Step(2); } finally {
            try { Step(3); } finally {
            try { Step(4); } finally {
            try { Step(5); } finally {
            try { Step(6); } finally {
            try { Step(7); } finally {
            try { Step(8); } finally {
            try { Step(9); } finally {
            try { Step(10); } finally {
            try { Step(11); } finally {
            try { Step(12); } finally {
            try { Step(13); } finally {
            try { Step(14); } finally {
            try { Step(15); } finally {
            try { Step(16); } finally {
            try { Step(17); } finally {
            try { Step(18); } finally {
            try { Step(19); } finally {
            try { Step(20); } finally {
            try { Step(21); } finally {
            try { Step(22); } finally {
            try { Step(23); } finally {
            Step(24);
            }}}}}}}}}}}}}}}}}}}}}}}
            Step(100);
        }
        return 1;
    }

    static void Main()
    {
        foreach (int step in new[] { -1, 0, 1, 12, 23, 24, 100 })
        {
            foreach (bool early in new[] { false, true })
            {
                failAt = step;
                try
                {
                    Console.WriteLine("-> " + Nested(early));
                }
                catch (InvalidOperationException e)
                {
                    Console.WriteLine("-> " + e.Message);
                }
            }
        }
    }
}
