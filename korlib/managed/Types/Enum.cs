using System;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Gives the class library's parsing and formatting the names and values that the compiler emitted.</summary>
[Replaces("System.Enum")]
internal static unsafe class EnumReplacements
{
    private static TypeTable<object> s_infos;

    [Replace]
    public static RuntimeType InternalGetUnderlyingType(RuntimeType type) =>
        ImageType.Of(Descriptors.Element(ImageType.Of(type).Descriptor)).AsRuntimeType();

    [Replace, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Enum.EnumInfo<TStorage> GetEnumInfo<TStorage>(RuntimeType type, bool getNames) where TStorage : struct, INumber<TStorage>
    {
        MethodTable* descriptor = ImageType.Of(type).Descriptor;
        return Unsafe.As<Enum.EnumInfo<TStorage>>(s_infos[descriptor] ??= ReadInfo<TStorage>(descriptor));
    }

    /// <summary>The compiler has sorted them, which keeps a sorter for each size out of the image.</summary>
    [Replace]
    public static bool AreSorted<TStorage>(TStorage[] values) where TStorage : struct, IComparable<TStorage> => true;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Enum.EnumInfo<TStorage> ReadInfo<TStorage>(MethodTable* type) where TStorage : struct, INumber<TStorage>
    {
        var names = new string[Descriptors.EnumCount(type)];
        var values = new TStorage[names.Length];
        for (int i = 0; i < names.Length; i++)
        {
            (KernelString name, ulong value) = Descriptors.EnumMemberAt(type, i);
            names[i] = name.ToString();
            values[i] = Unsafe.As<ulong, TStorage>(ref value);
        }

        return new(Descriptors.IsFlags(type), values, names);
    }
}
