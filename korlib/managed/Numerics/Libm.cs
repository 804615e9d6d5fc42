using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The functions of korlib/libm.</summary>
internal static unsafe class Libm
{
    [Kernel("libm.Acos"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Acos(double x);

    [Kernel("libm.Acosh"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Acosh(double x);

    [Kernel("libm.Asin"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Asin(double x);

    [Kernel("libm.Asinh"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Asinh(double x);

    [Kernel("libm.Atan"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Atan(double x);

    [Kernel("libm.Atanh"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Atanh(double x);

    [Kernel("libm.Cbrt"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Cbrt(double x);

    [Kernel("libm.Cos"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Cos(double x);

    [Kernel("libm.Cosh"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Cosh(double x);

    [Kernel("libm.Exp"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Exp(double x);

    [Kernel("libm.Log"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Log(double x);

    [Kernel("libm.Log2"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Log2(double x);

    [Kernel("libm.Log10"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Log10(double x);

    [Kernel("libm.Sin"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Sin(double x);

    [Kernel("libm.Sinh"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Sinh(double x);

    [Kernel("libm.Tan"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Tan(double x);

    [Kernel("libm.Tanh"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Tanh(double x);

    [Kernel("libm.Atan2"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Atan2(double y, double x);

    [Kernel("libm.Pow"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Pow(double x, double y);

    [Kernel("libm.Remainder"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Remainder(double dividend, double divisor);

    [Kernel("libm.SinCos"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void SinCos(double x, double* sin, double* cos);

    [Kernel("libm.SplitFraction"), MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double SplitFraction(double x, double* whole);
}
