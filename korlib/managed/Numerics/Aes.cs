namespace Redline.Runtime;

[Replaces("System.Runtime.Intrinsics.X86.Aes")]
internal static class AesReplacements
{
    [Replace("get_IsSupported")]
    public static bool IsSupported() => OptionalExtensions.HasAes;
}
