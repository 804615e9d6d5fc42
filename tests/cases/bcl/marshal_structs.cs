// Marshal measures and converts structs and classes, and knows the exception for an HRESULT.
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

struct Entry
{
    public char Letter;
    public bool On;
    [MarshalAs(UnmanagedType.U1)] public bool Small;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 4)] public string Name;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public short[] Numbers;
}

[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode, Pack = 4)]
class Table
{
    public char Letter;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 4)] public string Name;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] public Entry[] Entries;
    public Guid Id;
    public string Wide;
    [MarshalAs(UnmanagedType.LPUTF8Str)] public string Narrow;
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

        Console.WriteLine($"{Marshal.SizeOf<bool>()} {Marshal.SizeOf<Entry>()} {Marshal.SizeOf<Table>()} {Marshal.OffsetOf<Table>("Id")}");
        var entry = new Entry { Letter = 'x', On = true, Small = true, Name = "too long", Numbers = [1, 2, 3] };
        nint native = (nint)NativeMemory.AllocZeroed(100);
        Marshal.StructureToPtr(new Table { Letter = 'é', Name = "ab", Entries = [entry, default], Wide = "wide", Narrow = "né" }, native, false);
        Console.WriteLine(Convert.ToHexString(new ReadOnlySpan<byte>((void*)native, 52)));
        Table table = Marshal.PtrToStructure<Table>(native);
        Marshal.DestroyStructure<Table>(native);
        entry = table.Entries[0];
        Console.WriteLine($"{table.Letter} {table.Name} {table.Wide} {table.Narrow} {entry.Letter} {entry.On} {entry.Name} {entry.Numbers[2]} {table.Entries[1].Numbers.Length}");
        foreach (Action misuse in (Action[])[() => Marshal.SizeOf<object>(), () => Marshal.StructureToPtr(entry with { Numbers = [1] }, native, false)])
        {
            try
            {
                misuse();
            }
            catch (ArgumentException e)
            {
                Console.WriteLine(e.Message);
            }
        }

        foreach (uint code in (uint[])[0, 0x80070057, 0x80070005, 0x80131509, 0x80004005])
        {
            Console.WriteLine(Marshal.GetExceptionForHR((int)code) is Exception e ? $"{e.GetType()} {e.HResult:x}" : "none");
        }

        Console.WriteLine(NativeLibrary.TryLoad("absent", out _));
    }
}
