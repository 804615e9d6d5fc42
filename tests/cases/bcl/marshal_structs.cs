// Marshal measures and copies blittable structs.
using System;
using System.Runtime.InteropServices;

enum Kind : ushort { Data = 7 }

[StructLayout(LayoutKind.Sequential, Pack = 2)]
unsafe struct Header
{
    public byte Version;
    public Kind Kind;
    public long Length;
    public fixed byte Tag[3];
}

static unsafe class Program
{
    static void Main()
    {
        Console.WriteLine($"{Marshal.SizeOf<Header>()} {Marshal.SizeOf(typeof(Guid))} {Marshal.SizeOf(1.5)} {Marshal.OffsetOf<Header>("Length")}");
        byte* memory = stackalloc byte[32];
        new Span<byte>(memory, 32).Fill(0xEE);
        var header = new Header { Version = 1, Kind = Kind.Data, Length = 0x0102 };
        header.Tag[2] = 9;
        Marshal.StructureToPtr(header, (nint)memory, fDeleteOld: false);
        Console.WriteLine(Convert.ToHexString(new ReadOnlySpan<byte>(memory + 2, 13)) + " " + memory[16]);
        memory[4] = 0xFF;
        Header copy = Marshal.PtrToStructure<Header>((nint)memory);
        Console.WriteLine($"{copy.Kind} {copy.Length} {copy.Tag[2]}");
    }
}
