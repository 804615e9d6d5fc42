using System;

namespace Redline.Runtime;

/// <summary>The functions that <see cref="Math"/> takes from the C runtime, from korlib/libm.</summary>
[Replaces("System.Math")]
internal static unsafe class MathReplacements
{
    [Replace]
    public static double Acos(double x) => Libm.Acos(x);

    [Replace]
    public static double Acosh(double x) => Libm.Acosh(x);

    [Replace]
    public static double Asin(double x) => Libm.Asin(x);

    [Replace]
    public static double Asinh(double x) => Libm.Asinh(x);

    [Replace]
    public static double Atan(double x) => Libm.Atan(x);

    [Replace]
    public static double Atanh(double x) => Libm.Atanh(x);

    [Replace]
    public static double Cbrt(double x) => Libm.Cbrt(x);

    [Replace]
    public static double Cos(double x) => Libm.Cos(x);

    [Replace]
    public static double Cosh(double x) => Libm.Cosh(x);

    [Replace]
    public static double Exp(double x) => Libm.Exp(x);

    [Replace]
    public static double Log(double x) => Libm.Log(x);

    [Replace]
    public static double Log2(double x) => Libm.Log2(x);

    [Replace]
    public static double Log10(double x) => Libm.Log10(x);

    [Replace]
    public static double Sin(double x) => Libm.Sin(x);

    [Replace]
    public static double Sinh(double x) => Libm.Sinh(x);

    [Replace]
    public static double Tan(double x) => Libm.Tan(x);

    [Replace]
    public static double Tanh(double x) => Libm.Tanh(x);

    [Replace]
    public static double Atan2(double y, double x) => Libm.Atan2(y, x);

    [Replace]
    public static double Pow(double x, double y) => Libm.Pow(x, y);

    [Replace]
    public static void SinCos(double x, double* sin, double* cos) => Libm.SinCos(x, sin, cos);

    [Replace]
    public static double ModF(double x, double* whole) => Libm.SplitFraction(x, whole);

    [Replace]
    public static double ReciprocalEstimate(double x) => 1 / x;

    [Replace]
    public static double ReciprocalSqrtEstimate(double x) => 1 / Math.Sqrt(x);
}
