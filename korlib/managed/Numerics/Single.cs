using System;

namespace Redline.Runtime;

[Replaces("System.Single")]
internal static class SingleReplacements
{
    [Replace]
    public static float MultiplyAddEstimate(float left, float right, float addend) => MathF.FusedMultiplyAdd(left, right, addend);
}
