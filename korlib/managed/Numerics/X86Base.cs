using System;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics.X86;

namespace Redline.Runtime;

[Replaces("System.Runtime.Intrinsics.X86.X86Base")]
internal static class X86BaseReplacements
{
    [Replace]
    public static (int, int, int, int) CpuId(int functionId, int subFunctionId) => Identify(functionId, subFunctionId);

    [Replace]
    public static void Pause() => Spin();

    [Replace, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static (uint, uint) DivRem(uint lower, uint upper, uint divisor)
    {
        (ulong quotient, ulong remainder) = Math.DivRem((ulong)upper << 32 | lower, divisor);
        return (checked((uint)quotient), (uint)remainder);
    }

    [Replace]
    public static (int, int) DivRem(uint lower, int upper, int divisor)
    {
        (long quotient, long remainder) = Math.DivRem((long)upper << 32 | lower, divisor);
        return (checked((int)quotient), (int)remainder);
    }

    [Replace]
    public static (nuint, nuint) DivRem(nuint lower, nuint upper, nuint divisor) => ((nuint, nuint))X86BaseX64Replacements.DivRem(lower, upper, (ulong)divisor);

    [Replace]
    public static (nint, nint) DivRem(nuint lower, nint upper, nint divisor) => ((nint, nint))X86BaseX64Replacements.DivRem(lower, upper, (long)divisor);

    [Kernel("magic.Identify")]
    private static extern (int, int, int, int) Identify(int leaf, int subleaf);

    [Kernel("magic.Pause")]
    private static extern void Spin();
}

[Replaces("System.Runtime.Intrinsics.X86.X86Base+X64")]
internal static class X86BaseX64Replacements
{
    [Replace, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static (ulong, ulong) DivRem(ulong lower, ulong upper, ulong divisor) =>
        upper < divisor ? DivideWide(lower, upper, divisor) : throw Failure(divisor);

    [Replace]
    public static (long, long) DivRem(ulong lower, long upper, long divisor)
    {
        (Int128 quotient, Int128 remainder) = Int128.DivRem(new((ulong)upper, lower), divisor);
        return (checked((long)quotient), (long)remainder);
    }

    private static ArithmeticException Failure(ulong divisor) => divisor == 0 ? new DivideByZeroException() : new OverflowException();

    [Kernel("magic.DivideWide")]
    private static extern (ulong, ulong) DivideWide(ulong low, ulong high, ulong divisor);
}

/// <summary>The extensions that x86-64-v3 does not promise, though nearly every such processor has them.</summary>
internal static class OptionalExtensions
{
    private static readonly int s_features = X86Base.CpuId(1, 0).Ecx;

    public static bool HasAes => (s_features & 1 << 25) != 0;

    public static bool HasPclmulqdq => (s_features & 1 << 1) != 0;
}
