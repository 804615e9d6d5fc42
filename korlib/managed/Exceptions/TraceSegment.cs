using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

/// <summary>The kernel's abi.TraceJoin.</summary>
internal enum TraceJoin : ushort
{
    Continued,
    Rethrown,
    Redispatched,
}

/// <summary>The kernel's abi.TraceSegment: part of an exception's trace, as return addresses. Only the unwinder makes one.</summary>
[ComponentSize(sizeof(uint))]
internal sealed class TraceSegment
{
#pragma warning disable CS0649 // The kernel fills these in.
    public int Length;
    public ushort Unreached;
    public TraceJoin Join;
    public TraceSegment? Earlier;
#pragma warning restore CS0649

    public ReadOnlySpan<uint> Addresses =>
        MemoryMarshal.CreateReadOnlySpan(ref Unsafe.As<TraceSegment?, uint>(ref Unsafe.Add(ref Earlier, 1)), Length);
}
