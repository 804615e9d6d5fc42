namespace Redline.Runtime;

/// <summary>The functions of korlib/libm.</summary>
internal static unsafe class Libm
{
    [Kernel("libm.Acos")]
    public static extern double Acos(double x);

    [Kernel("libm.Acosh")]
    public static extern double Acosh(double x);

    [Kernel("libm.Asin")]
    public static extern double Asin(double x);

    [Kernel("libm.Asinh")]
    public static extern double Asinh(double x);

    [Kernel("libm.Atan")]
    public static extern double Atan(double x);

    [Kernel("libm.Atanh")]
    public static extern double Atanh(double x);

    [Kernel("libm.Cbrt")]
    public static extern double Cbrt(double x);

    [Kernel("libm.Cos")]
    public static extern double Cos(double x);

    [Kernel("libm.Cosh")]
    public static extern double Cosh(double x);

    [Kernel("libm.Exp")]
    public static extern double Exp(double x);

    [Kernel("libm.Log")]
    public static extern double Log(double x);

    [Kernel("libm.Log2")]
    public static extern double Log2(double x);

    [Kernel("libm.Log10")]
    public static extern double Log10(double x);

    [Kernel("libm.Sin")]
    public static extern double Sin(double x);

    [Kernel("libm.Sinh")]
    public static extern double Sinh(double x);

    [Kernel("libm.Tan")]
    public static extern double Tan(double x);

    [Kernel("libm.Tanh")]
    public static extern double Tanh(double x);

    [Kernel("libm.Atan2")]
    public static extern double Atan2(double y, double x);

    [Kernel("libm.Pow")]
    public static extern double Pow(double x, double y);

    [Kernel("libm.Remainder")]
    public static extern double Remainder(double dividend, double divisor);

    [Kernel("libm.SinCos")]
    public static extern void SinCos(double x, double* sin, double* cos);

    [Kernel("libm.SplitFraction")]
    public static extern double SplitFraction(double x, double* whole);
}
