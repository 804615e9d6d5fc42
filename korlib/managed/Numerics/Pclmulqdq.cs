namespace Redline.Runtime;

[Replaces("System.Runtime.Intrinsics.X86.Pclmulqdq")]
internal static class PclmulqdqReplacements
{
    [Replace("get_IsSupported")]
    public static bool IsSupported() => OptionalExtensions.HasPclmulqdq;
}
