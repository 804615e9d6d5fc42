using System;
using System.Linq;

// Results of the C library are shown to 12 digits, since its last place varies with the host.
static class Program
{
    static readonly double[] Reals =
    [
        0, -0.0, 0.3, -0.75, 1, -1, 2.5, 10, 123456.789, 1e22, 1e300, 5e-324, double.PositiveInfinity, double.NegativeInfinity, double.NaN,
    ];

    static readonly double[] Edges =
    [
        -0.9, -1, 2147483647.9, 2147483648, -2147483648.9, -2147483649, 4294967295.9, 4294967296, 9223372036854774784,
        9223372036854775808, -9223372036854775808, -1e19, 18446744073709549568, 18446744073709551616.0, double.NaN, double.NegativeInfinity,
    ];

    static readonly ulong[] Unsigned = [0, 1, long.MaxValue, 1UL << 63, (1UL << 63) + 1024, (1UL << 63) + 1025, (1UL << 63) + (1UL << 39) + 1, ulong.MaxValue];

    static void Show(string name, Func<double, double> wide, Func<float, float> narrow)
    {
        Console.WriteLine($"{name}: {string.Join(' ', Reals.Select(x => wide(x).ToString("G12")))}");
        Console.WriteLine($"{name}F: {string.Join(' ', Reals.Select(x => narrow((float)x).ToString("G4")))}");
    }

    static void Main()
    {
        Show("Exp", Math.Exp, MathF.Exp);
        Show("Log", Math.Log, MathF.Log);
        Show("Log2", Math.Log2, MathF.Log2);
        Show("Log10", Math.Log10, MathF.Log10);
        Show("Cbrt", Math.Cbrt, MathF.Cbrt);
        Show("Sin", Math.Sin, MathF.Sin);
        Show("Cos", Math.Cos, MathF.Cos);
        Show("Tan", Math.Tan, MathF.Tan);
        Show("Asin", Math.Asin, MathF.Asin);
        Show("Acos", Math.Acos, MathF.Acos);
        Show("Atan", Math.Atan, MathF.Atan);
        Show("Sinh", Math.Sinh, MathF.Sinh);
        Show("Cosh", Math.Cosh, MathF.Cosh);
        Show("Tanh", Math.Tanh, MathF.Tanh);
        Show("Asinh", Math.Asinh, MathF.Asinh);
        Show("Acosh", Math.Acosh, MathF.Acosh);
        Show("Atanh", Math.Atanh, MathF.Atanh);
        Show("Sqrt", Math.Sqrt, MathF.Sqrt);
        Show("Floor", Math.Floor, MathF.Floor);
        Show("Ceiling", Math.Ceiling, MathF.Ceiling);
        Show("Truncate", Math.Truncate, MathF.Truncate);
        Show("Round", Math.Round, MathF.Round);
        Show("SinCos", x => Math.SinCos(x).Sin - 2 * Math.SinCos(x).Cos, x => MathF.SinCos(x).Sin - 2 * MathF.SinCos(x).Cos);
        Show("Lerp", x => double.Lerp(1, 3, x), x => float.Lerp(1, 3, x));
        foreach (double y in Reals)
        {
            Show($"Pow {y}", x => Math.Pow(x, y), x => MathF.Pow(x, (float)y));
            Show($"Atan2 {y}", x => Math.Atan2(x, y), x => MathF.Atan2(x, (float)y));
            Show($"Remainder {y}", x => x % y, x => x % (float)y);
        }

        foreach (double x in Edges)
        {
            float f = (float)x;
            Console.WriteLine($"{x}: {(int)x} {(uint)x} {(long)x} {(ulong)x} {(int)f} {(uint)f} {(long)f} {(ulong)f}");
        }

        foreach (ulong x in Unsigned)
        {
            Console.WriteLine($"{x}: {(double)x} {(float)x}");
        }
    }
}
