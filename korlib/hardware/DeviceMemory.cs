using System;
using System.Threading;

namespace Redline.Hardware;

/// <summary>A device's registers or memory. Each read or write is one uncached access, in program order.</summary>
public sealed unsafe class DeviceMemory
{
    private readonly byte* _start;

    /// <summary>Maps a range of physical addresses, for as long as the machine runs.</summary>
    /// <exception cref="OutOfMemoryException">There is no memory for the mapping.</exception>
    public DeviceMemory(ulong physicalAddress, long length)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(length);
        Kernel.RequireDevices();
        ulong skip = physicalAddress % Kernel.PageSize;
        byte* page = Kernel.MapDevice(physicalAddress - skip, Kernel.RoundToPages(skip + (ulong)length));
        _start = page == null ? throw new OutOfMemoryException() : page + skip;
        (PhysicalAddress, Length) = (physicalAddress, length);
    }

    /// <summary>Where the range starts.</summary>
    public ulong PhysicalAddress { get; }

    /// <summary>The size of the range, in bytes.</summary>
    public long Length { get; }

    /// <summary>Reads the byte at an offset.</summary>
    public byte Read8(long offset) => Volatile.Read(ref At<byte>(offset));

    /// <summary>Writes the byte at an offset.</summary>
    public void Write8(long offset, byte value) => Volatile.Write(ref At<byte>(offset), value);

    /// <summary>Reads the 16 bits at an offset.</summary>
    public ushort Read16(long offset) => Volatile.Read(ref At<ushort>(offset));

    /// <summary>Writes the 16 bits at an offset.</summary>
    public void Write16(long offset, ushort value) => Volatile.Write(ref At<ushort>(offset), value);

    /// <summary>Reads the 32 bits at an offset.</summary>
    public uint Read32(long offset) => Volatile.Read(ref At<uint>(offset));

    /// <summary>Writes the 32 bits at an offset.</summary>
    public void Write32(long offset, uint value) => Volatile.Write(ref At<uint>(offset), value);

    /// <summary>Reads the 64 bits at an offset.</summary>
    public ulong Read64(long offset) => Volatile.Read(ref At<ulong>(offset));

    /// <summary>Writes the 64 bits at an offset.</summary>
    public void Write64(long offset, ulong value) => Volatile.Write(ref At<ulong>(offset), value);

    private ref T At<T>(long offset) where T : unmanaged
    {
        ArgumentOutOfRangeException.ThrowIfNegative(offset);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(offset, Length - sizeof(T));
        return ref *(T*)(_start + offset);
    }
}
