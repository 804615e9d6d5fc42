// Native memory of every size and alignment keeps its contents, and an impossible request throws.
using System;
using System.Runtime.InteropServices;

unsafe
{
    byte* block = null;
    bool kept = true;
    for (nuint size = 1; size < 4 << 20; size *= 3)
    {
        block = (byte*)NativeMemory.Realloc(block, size);
        kept &= size == 1 || (block[0] == 7 && block[size / 3 - 1] == 7);
        NativeMemory.Fill(block, size, 7);
    }

    NativeMemory.Free(block);
    byte* zeroed = (byte*)NativeMemory.AllocZeroed(1000, 1000);
    void* aligned = NativeMemory.AlignedAlloc(100, 1 << 16);
    Console.WriteLine($"{kept} {new Span<byte>(zeroed, 1_000_000).IndexOfAnyExcept((byte)0)} {(nuint)aligned % (1 << 16)}");
    NativeMemory.Free(zeroed);
    NativeMemory.AlignedFree(aligned);

    nint text = Marshal.StringToHGlobalUni("outside the heap");
    Console.WriteLine(Marshal.PtrToStringUni(text));
    Marshal.FreeHGlobal(text);

    try { NativeMemory.Alloc(nuint.MaxValue / 2); }
    catch (OutOfMemoryException) { Console.WriteLine("out of memory"); }
}
