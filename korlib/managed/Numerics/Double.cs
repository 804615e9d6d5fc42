using System;

namespace Redline.Runtime;

[Replaces("System.Double")]
internal static class DoubleReplacements
{
    [Replace]
    public static double MultiplyAddEstimate(double left, double right, double addend) => Math.FusedMultiplyAdd(left, right, addend);
}
