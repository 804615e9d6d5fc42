namespace Redline.Runtime;

/// <summary>Takes random bytes from the machine, where .NET asks OpenSSL.</summary>
[Replaces("System.Security.Cryptography.RandomNumberGeneratorImplementation", Assembly = "System.Security.Cryptography")]
internal static unsafe class RandomNumberGeneratorImplementationReplacements
{
    [Replace]
    public static void GetBytes(byte* buffer, int count) => Interop.GetCryptographicallySecureRandomBytes(buffer, count);
}
