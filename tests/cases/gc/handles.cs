// Each kind of handle follows its target as it moves, and lets go of it when it should.
using System;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static unsafe class Program
{
    static object sink, key;
    static GCHandle normal, weak, tracking, pinned;
    static DependentHandle dependent;

    static void Churn(int generation)
    {
        for (int i = 0; i < 5000; i++) sink = new long[] { -1, -1 };
        GC.Collect(generation, GCCollectionMode.Forced, blocking: true, compacting: true);
    }

    static string Fresh(string text) => new(text.AsSpan());

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Create()
    {
        normal = GCHandle.Alloc(Fresh("first"));
        weak = GCHandle.Alloc(normal.Target, GCHandleType.Weak);
        tracking = GCHandle.Alloc(normal.Target, GCHandleType.WeakTrackResurrection);
        pinned = GCHandle.Alloc(Fresh("pinned"), GCHandleType.Pinned);
        dependent = new DependentHandle(key = new object(), Fresh("dependent"));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Replace()
    {
        normal.Target = Fresh("second");
        dependent.Dependent = Fresh("replaced");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Report(string when) => Console.WriteLine(
        $"{when}: {GCHandle.FromIntPtr(GCHandle.ToIntPtr(normal)).Target} | {weak.Target} | {tracking.Target} | {pinned.Target} | {dependent.Dependent}");

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference WeakTo(int kind) => new(kind switch
    {
        0 => new object(),
        1 => new byte[16],
        2 => new object[3],
        3 => Fresh("text"),
        _ => new long[100_000],
    });

    // The complement hides the address from a collector that scans stacks conservatively.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static nint Hidden(int[] array) => ~(nint)Unsafe.AsPointer(ref array[0]);

    static int[] anchored;

    static void Main()
    {
        Create();
        Churn(0);
        Report("young");
        Churn(2);
        Replace();
        Churn(0);
        Churn(2);
        Report("replaced");
        key = null;
        Churn(2);
        Report("key dropped");
        normal.Free();
        dependent.Dispose();
        Console.WriteLine($"allocated: {normal.IsAllocated} {dependent.IsAllocated}");

        for (int kind = 0; kind < 5; kind++)
        {
            WeakReference reference = WeakTo(kind);
            GC.Collect();
            Console.WriteLine($"kind {kind} alive: {reference.IsAlive}");
        }

        anchored = GC.AllocateArray<int>(10, pinned: true);
        nint address = Hidden(anchored);
        Churn(0);
        Churn(2);
        Console.WriteLine("pinned array stayed: " + (Hidden(anchored) == address));
    }
}
