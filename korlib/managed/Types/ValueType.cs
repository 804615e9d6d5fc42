using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>ValueType.Equals and GetHashCode, which the compiler instantiates for each struct that has none of its own.</summary>
internal static unsafe class ValueTypeHelpers
{
    private const int HashSeed = 17;
    private const int HashMultiplier = unchecked((int)0x9E3779B1);

    [Helper]
    public static bool StructEquals<T>(ref T self, object? other) =>
        other is not null &&
        RuntimeHelpers.GetMethodTable(other) == Intrinsics.Descriptor(typeof(T)) &&
        Intrinsics.FieldsEqual(ref self, ref Unsafe.As<byte, T>(ref RuntimeHelpers.GetRawData(other)));

    [Helper]
    public static int StructHashCode<T>(ref T self) => Intrinsics.HashFields(ref self, HashSeed);

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool FieldEquals<T>(ref T left, ref T right)
    {
        if (typeof(T) == typeof(double))
        {
            return Unsafe.As<T, double>(ref left).Equals(Unsafe.As<T, double>(ref right));
        }

        if (typeof(T) == typeof(float))
        {
            return Unsafe.As<T, float>(ref left).Equals(Unsafe.As<T, float>(ref right));
        }

        if (typeof(T).IsPrimitive || typeof(T).IsEnum)
        {
            return ToBits(ref left) == ToBits(ref right);
        }

        return left is null ? right is null : left.Equals(right);
    }

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int HashField<T>(ref T value, int hash)
    {
        if (typeof(T).IsEnum)
        {
            return hash * HashMultiplier + ToBits(ref value).GetHashCode();
        }

        return hash * HashMultiplier + (value is null ? 0 : value.GetHashCode());
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong ToBits<T>(ref T integer) =>
        Unsafe.SizeOf<T>() == sizeof(byte) ? Unsafe.As<T, byte>(ref integer)
        : Unsafe.SizeOf<T>() == sizeof(ushort) ? Unsafe.As<T, ushort>(ref integer)
        : Unsafe.SizeOf<T>() == sizeof(uint) ? Unsafe.As<T, uint>(ref integer)
        : Unsafe.As<T, ulong>(ref integer);
}
