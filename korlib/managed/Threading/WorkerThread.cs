using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Redline.Runtime;

/// <summary>Keeps a worker of the thread pool that finds nothing to do from slowing those that have work.</summary>
/// <remarks>
/// Queueing an item requests a worker, unless a request is outstanding. Where items queue one another, as the steps of an async
/// method do, an idle worker would answer each request only to fight a busy one for the next item, at several times the item's cost.
/// So a worker that came in vain leaves the next request standing for a moment, if the others are seen to be getting through items.
/// </remarks>
[Replaces("System.Threading.PortableThreadPool+WorkerThread")]
internal static class WorkerThreadReplacements
{
    // In nanoseconds. All the rests together are shorter than waking a worker that has gone to sleep.
    private const long FirstRest = 400;
    private const long LongestRest = 26_000;

    [ThreadStatic]
    private static uint t_completedBefore;

    [Replace]
    public static bool TakeActiveRequest(PortableThreadPool pool)
    {
        uint completed = Unsafe.As<ThreadInt64PersistentCounter.ThreadLocalNode>(PortableThreadPool.t_completionCountObject)?.Count ?? 0;
        if (completed == t_completedBefore && pool._separated.numRequestedWorkers > 0 && Machine.BusyCpus() > 1)
        {
            RestWhileOthersWork(pool);
        }

        while (pool._separated.numRequestedWorkers is int requests and > 0)
        {
            if (Interlocked.CompareExchange(ref pool._separated.numRequestedWorkers, requests - 1, requests) == requests)
            {
                t_completedBefore = completed;
                return true;
            }
        }

        return false;
    }

    /// <summary>Looks seldom, since each look costs a busy worker a cache miss.</summary>
    private static void RestWhileOthersWork(PortableThreadPool pool)
    {
        long seen = -1;
        for (long rest = FirstRest; rest <= LongestRest && seen != (seen = pool.CompletedWorkItemCount); rest *= 4)
        {
            for (long end = Machine.Now() + rest; Machine.Now() < end;)
            {
                Thread.SpinWait(1);
            }
        }
    }
}
