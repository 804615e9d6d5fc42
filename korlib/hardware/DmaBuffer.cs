using System;
using System.Threading;

namespace Redline.Hardware;

/// <summary>Memory that a device can read and write: zeroed, aligned to a page, and in one physical piece that never moves.</summary>
/// <remarks>Only <see cref="Dispose"/> frees it, as the collector cannot know whether a device still uses it.</remarks>
public sealed unsafe class DmaBuffer : IDisposable
{
    private readonly int _length;
    private nint _start;

    /// <summary>Allocates a buffer.</summary>
    /// <param name="length">Its size in bytes.</param>
    /// <param name="addressBits">How many bits of a physical address the device can use.</param>
    /// <exception cref="OutOfMemoryException">No such piece of memory is free.</exception>
    public DmaBuffer(int length, int addressBits = 32)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(length);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(addressBits);
        Kernel.RequireDevices();
        ulong physical;
        _start = (nint)Kernel.AllocateContiguous(Kernel.RoundToPages((ulong)length), 1UL << Math.Min(addressBits, 63), &physical);
        (_length, PhysicalAddress) = (length, _start == 0 ? throw new OutOfMemoryException() : physical);
    }

    /// <summary>The address to give the device.</summary>
    public ulong PhysicalAddress { get; }

    /// <summary>The bytes.</summary>
    public Span<byte> Span => _start == 0 ? throw new ObjectDisposedException(nameof(DmaBuffer)) : new((void*)_start, _length);

    /// <summary>Frees the memory, which the device must have finished with.</summary>
    public void Dispose()
    {
        if (Interlocked.Exchange(ref _start, 0) != 0)
        {
            Kernel.FreeContiguous(PhysicalAddress, Kernel.RoundToPages((ulong)_length));
        }
    }
}
