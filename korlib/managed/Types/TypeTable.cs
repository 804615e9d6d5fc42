using System.Runtime.CompilerServices;
using System.Threading;

namespace Redline.Runtime;

/// <summary>A cache with one slot for each type. A type's own object lies outside the heap, so it cannot hold these.</summary>
/// <remarks>Threads may race to fill a slot, so equal values must serve equally.</remarks>
internal unsafe struct TypeTable<T> where T : class
{
    private Slot[]? _slots;

    public ref T? this[MethodTable* type]
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => ref (_slots ?? Create())[Descriptors.Id(type)].Value;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Slot[] Create()
    {
        Interlocked.CompareExchange(ref _slots, new Slot[Descriptors.All().Length], null);
        return _slots;
    }

    // Taking the address of a struct's field needs no test for array covariance.
    private struct Slot
    {
        public T? Value;
    }
}
