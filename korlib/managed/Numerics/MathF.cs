using System;

namespace Redline.Runtime;

/// <summary>The functions that <see cref="MathF"/> takes from the C runtime: those of <see cref="Math"/>, rounded.</summary>
[Replaces("System.MathF")]
internal static unsafe class MathFReplacements
{
    [Replace]
    public static float Acos(float x) => (float)Libm.Acos(x);

    [Replace]
    public static float Acosh(float x) => (float)Libm.Acosh(x);

    [Replace]
    public static float Asin(float x) => (float)Libm.Asin(x);

    [Replace]
    public static float Asinh(float x) => (float)Libm.Asinh(x);

    [Replace]
    public static float Atan(float x) => (float)Libm.Atan(x);

    [Replace]
    public static float Atanh(float x) => (float)Libm.Atanh(x);

    [Replace]
    public static float Cbrt(float x) => (float)Libm.Cbrt(x);

    [Replace]
    public static float Cos(float x) => (float)Libm.Cos(x);

    [Replace]
    public static float Cosh(float x) => (float)Libm.Cosh(x);

    [Replace]
    public static float Exp(float x) => (float)Libm.Exp(x);

    [Replace]
    public static float Log(float x) => (float)Libm.Log(x);

    [Replace]
    public static float Log2(float x) => (float)Libm.Log2(x);

    [Replace]
    public static float Log10(float x) => (float)Libm.Log10(x);

    [Replace]
    public static float Sin(float x) => (float)Libm.Sin(x);

    [Replace]
    public static float Sinh(float x) => (float)Libm.Sinh(x);

    [Replace]
    public static float Tan(float x) => (float)Libm.Tan(x);

    [Replace]
    public static float Tanh(float x) => (float)Libm.Tanh(x);

    [Replace]
    public static float Atan2(float y, float x) => (float)Libm.Atan2(y, x);

    [Replace]
    public static float Pow(float x, float y) => (float)Libm.Pow(x, y);

    [Replace]
    public static void SinCos(float x, float* sin, float* cos)
    {
        double wideSin, wideCos;
        Libm.SinCos(x, &wideSin, &wideCos);
        *sin = (float)wideSin;
        *cos = (float)wideCos;
    }

    [Replace]
    public static float ModF(float x, float* whole)
    {
        double wideWhole;
        double fraction = Libm.SplitFraction(x, &wideWhole);
        *whole = (float)wideWhole;
        return (float)fraction;
    }

    [Replace]
    public static float ReciprocalEstimate(float x) => 1 / x;

    [Replace]
    public static float ReciprocalSqrtEstimate(float x) => 1 / MathF.Sqrt(x);
}
