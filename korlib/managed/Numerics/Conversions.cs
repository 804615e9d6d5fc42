using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The conversions and arithmetic of CIL that are not one instruction of the processor.</summary>
/// <remarks>A cast between these types would call the helper itself, so they use only those from and to signed integers.</remarks>
internal static class Conversions
{
    private const double TwoTo63 = 9223372036854775808.0;

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int DoubleToInt32(double value)
    {
        // The instruction gives the least integer for all that is out of range.
        int result = double.ConvertToIntegerNative<int>(value);
        return result != int.MinValue ? result : value > 0 ? int.MaxValue : value < 0 ? int.MinValue : 0;
    }

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static long DoubleToInt64(double value)
    {
        long result = double.ConvertToIntegerNative<long>(value);
        return result != long.MinValue ? result : value > 0 ? long.MaxValue : value < 0 ? long.MinValue : 0;
    }

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint DoubleToUInt32(double value)
    {
        long result = double.ConvertToIntegerNative<long>(value);
        return (ulong)result <= uint.MaxValue ? (uint)result : value > 0 ? uint.MaxValue : 0;
    }

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ulong DoubleToUInt64(double value)
    {
        long result = double.ConvertToIntegerNative<long>(value);
        if (result >= 0)
        {
            return (ulong)result;
        }

        if (value >= 2 * TwoTo63)
        {
            return ulong.MaxValue;
        }

        return value > 0 ? (ulong)double.ConvertToIntegerNative<long>(value - 2 * TwoTo63) : 0;
    }

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static double UInt64ToDouble(ulong value) => (long)value >= 0 ? (long)value : 2 * (double)Halve(value);

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static float UInt64ToSingle(ulong value) => (long)value >= 0 ? (long)value : 2 * (float)Halve(value);

    [Helper]
    public static double Remainder(double dividend, double divisor) => Libm.Remainder(dividend, divisor);

    /// <summary>Keeps the bit that is shifted out, so that the half rounds as the whole would.</summary>
    private static long Halve(ulong value) => (long)((value >> 1) | (value & 1));
}
