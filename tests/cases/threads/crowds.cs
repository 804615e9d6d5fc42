// Many threads blocked at once, many pending tasks, and timers.
using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

using (ManualResetEventSlim go = new())
{
    int total = 0;
    Thread[] threads = Enumerable.Range(1, 300).Select(n => new Thread(() => { go.Wait(); Interlocked.Add(ref total, n); })).ToArray();
    foreach (Thread thread in threads) thread.Start();
    go.Set();
    foreach (Thread thread in threads) thread.Join();
    Console.WriteLine(total);
}

TaskCompletionSource<int> source = new(TaskCreationOptions.RunContinuationsAsynchronously);
Task<long>[] pending = Enumerable.Range(0, 5000).Select(async n => (long)n * await source.Task).ToArray();
source.SetResult(3);
Console.WriteLine((await Task.WhenAll(pending)).Sum());

using CancellationTokenSource cancellation = new(10);
try { await Task.Delay(Timeout.Infinite, cancellation.Token); }
catch (TaskCanceledException e) { Console.WriteLine(e.Message); }

using PeriodicTimer timer = new(TimeSpan.FromMilliseconds(2));
for (int tick = 0; tick < 3 && await timer.WaitForNextTickAsync(); tick++) Console.WriteLine("tick " + tick);
