using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Redline.Runtime;

/// <summary>Converts the fields of an object to and from native memory, by the parts that the compiler has listed.</summary>
internal static unsafe class NativeStructure
{
    public static NativeLayoutRecord* LayoutOf(Type type)
    {
        Intrinsics.KeepNativeLayouts();
        NativeLayoutRecord* layout = NativeLayout((MethodTable*)type.TypeHandle.Value);
        return layout != null ? layout
            : type.IsAutoLayout ? throw new ArgumentException(
                "Type '" + type + "' cannot be marshaled as an unmanaged structure; no meaningful size or offset can be computed.")
            : throw Unsupported.Feature("Marshalling a field of '" + type + "'");
    }

    public static void Write(RecordList<NativePartRecord> parts, ref byte fields, byte* memory)
    {
        foreach (ref readonly NativePartRecord part in parts.Span)
        {
            ref byte from = ref Unsafe.Add(ref fields, part.Managed);
            byte* to = memory + part.Native;
            var bytes = new Span<byte>(to, part.Size);
            switch (part.Conversion)
            {
                case NativeConversion.Copy:
                    SpanHelpers.Memmove(ref *to, ref from, (nuint)part.Size);
                    break;
                case NativeConversion.Boolean:
                    bytes.Clear();
                    *to = from == 0 ? (byte)0 : (byte)1;
                    break;
                case NativeConversion.NarrowChar:
                    *to = Encoding.UTF8.GetBytes([Unsafe.As<byte, char>(ref from)])[0];
                    break;
                case NativeConversion.InlineNarrowText:
                    WriteTerminated<byte>(Encoding.UTF8.GetBytes(Text(ref from) ?? ""), bytes);
                    break;
                case NativeConversion.InlineWideText:
                    WriteTerminated(Text(ref from), MemoryMarshal.Cast<byte, char>(bytes));
                    break;
                case NativeConversion.NarrowText:
                    *(nint*)to = Marshal.StringToCoTaskMemUTF8(Text(ref from));
                    break;
                case NativeConversion.WideText:
                    *(nint*)to = Marshal.StringToCoTaskMemUni(Text(ref from));
                    break;
                default:
                    bytes.Clear();
                    WriteArray(part, Unsafe.As<byte, Array?>(ref from), to);
                    break;
            }
        }
    }

    public static void Read(RecordList<NativePartRecord> parts, ref byte fields, byte* memory)
    {
        foreach (ref readonly NativePartRecord part in parts.Span)
        {
            ref byte to = ref Unsafe.Add(ref fields, part.Managed);
            byte* from = memory + part.Native;
            var bytes = new ReadOnlySpan<byte>(from, part.Size);
            switch (part.Conversion)
            {
                case NativeConversion.Copy:
                    SpanHelpers.Memmove(ref to, ref *from, (nuint)part.Size);
                    break;
                case NativeConversion.Boolean:
                    Unsafe.As<byte, bool>(ref to) = bytes.ContainsAnyExcept((byte)0);
                    break;
                case NativeConversion.NarrowChar:
                    Unsafe.As<byte, char>(ref to) = Encoding.UTF8.GetString(bytes)[0];
                    break;
                case NativeConversion.InlineNarrowText:
                    Text(ref to) = Encoding.UTF8.GetString(UpToNul(bytes));
                    break;
                case NativeConversion.InlineWideText:
                    Text(ref to) = new(UpToNul(MemoryMarshal.Cast<byte, char>(bytes)));
                    break;
                case NativeConversion.NarrowText:
                    Text(ref to) = Marshal.PtrToStringUTF8(*(nint*)from);
                    break;
                case NativeConversion.WideText:
                    Text(ref to) = Marshal.PtrToStringUni(*(nint*)from);
                    break;
                default:
                    Unsafe.As<byte, Array?>(ref to) = ReadArray(part, from);
                    break;
            }
        }
    }

    /// <summary>Frees the strings that <see cref="Write"/> made.</summary>
    public static void Destroy(RecordList<NativePartRecord> parts, byte* memory)
    {
        foreach (ref readonly NativePartRecord part in parts.Span)
        {
            if (part.Conversion is NativeConversion.NarrowText or NativeConversion.WideText)
            {
                Marshal.FreeCoTaskMem(*(nint*)(memory + part.Native));
                *(nint*)(memory + part.Native) = 0;
            }

            for (int i = 0; i < part.Count; i++)
            {
                Destroy(part.Element, memory + part.Native + i * (part.Size / part.Count));
            }
        }
    }

    private static void WriteArray(in NativePartRecord part, Array? array, byte* memory)
    {
        if (array?.Length < part.Count)
        {
            throw new ArgumentException(SR.Argument_WrongSizeArrayInNativeStruct);
        }

        for (int i = 0; array is not null && i < part.Count; i++)
        {
            Write(part.Element, ref ElementOf(array, i), memory + i * (part.Size / part.Count));
        }
    }

    private static Array ReadArray(in NativePartRecord part, byte* memory)
    {
        var array = Unsafe.As<Array>(Allocation.NewVector(part.Array, part.Count));
        for (int i = 0; i < part.Count; i++)
        {
            Read(part.Element, ref ElementOf(array, i), memory + i * (part.Size / part.Count));
        }

        return array;
    }

    private static ref byte ElementOf(Array array, int index) =>
        ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(array), (nint)index * RuntimeHelpers.GetMethodTable(array)->ComponentSize);

    private static ref string? Text(ref byte field) => ref Unsafe.As<byte, string?>(ref field);

    private static void WriteTerminated<T>(ReadOnlySpan<T> text, Span<T> room)
    {
        room.Clear();
        text[..Math.Min(text.Length, room.Length - 1)].CopyTo(room);
    }

    private static ReadOnlySpan<T> UpToNul<T>(ReadOnlySpan<T> text) where T : unmanaged, IEquatable<T> =>
        text.IndexOf(default(T)) is >= 0 and int end ? text[..end] : text;

    [Kernel("typeinfo.NativeLayout")]
    private static extern NativeLayoutRecord* NativeLayout(MethodTable* type);
}
