namespace Redline.Runtime;

/// <summary>The hashes that the class library takes from OpenSSL. An algorithm is a digest.Algorithm, and a context a digest.Context.</summary>
internal static unsafe class DigestImports
{
    private const int Succeeded = 1;

    [Import("CryptoNative_EnsureOpenSslInitialized")]
    public static int Initialize() => 0;

    /// <summary>The ciphers ask this for their IsSupported.</summary>
    [Import("CryptoNative_OpenSslAvailable")]
    public static int HasCiphers() => 0;

    [Import("CryptoNative_EvpMd5")]
    public static nint Md5() => 1;

    [Import("CryptoNative_EvpSha1")]
    public static nint Sha1() => 2;

    [Import("CryptoNative_EvpSha256")]
    public static nint Sha256() => 3;

    [Import("CryptoNative_EvpSha384")]
    public static nint Sha384() => 4;

    [Import("CryptoNative_EvpSha512")]
    public static nint Sha512() => 5;

    // For these, IsSupported is false.
    [Import("CryptoNative_EvpSha3_256")]
    [Import("CryptoNative_EvpSha3_384")]
    [Import("CryptoNative_EvpSha3_512")]
    [Import("CryptoNative_EvpShake128")]
    [Import("CryptoNative_EvpShake256")]
    public static nint NoAlgorithm() => 0;

    // Without these, KMAC is not supported, and HKDF and SP 800-108 use the library's managed code.
    [Import("CryptoNative_EvpKdfFetch")]
    [Import("CryptoNative_EvpMacFetch")]
    public static nint Fetch(byte* name, int* exists) => *exists = 0;

    /// <summary>The only way to fail is to find no memory for a context.</summary>
    [Import("CryptoNative_ErrGetExceptionError")]
    public static ulong LastError(int* isOutOfMemory) => (ulong)(*isOutOfMemory = 1);

    [Import("CryptoNative_GetMaxMdSize")]
    public static int MaxSize() => (int)Size(Sha512());

    [Import("CryptoNative_EvpMdSize")]
    public static int SizeOf(nint algorithm) => (int)Size(algorithm);

    [Import("CryptoNative_EvpMdCtxCreate")]
    public static nint CreateHash(nint algorithm) => New(algorithm, keyed: false, default);

    [Import("CryptoNative_HmacCreate")]
    public static nint CreateHmac(byte* key, int keySize, nint algorithm) => New(algorithm, keyed: true, new(key, keySize));

    [Import("CryptoNative_EvpMdCtxCopyEx")]
    [Import("CryptoNative_HmacCopy")]
    public static nint Copy(nint context) => Clone(context);

    [Import("CryptoNative_EvpMdCtxDestroy")]
    [Import("CryptoNative_HmacDestroy")]
    public static void Destroy(nint context) => Free(context);

    [Import("CryptoNative_EvpDigestReset")]
    public static int ResetHash(nint context, nint algorithm) => ResetHmac(context);

    [Import("CryptoNative_HmacReset")]
    public static int ResetHmac(nint context)
    {
        Reset(context);
        return Succeeded;
    }

    [Import("CryptoNative_EvpDigestUpdate")]
    [Import("CryptoNative_HmacUpdate")]
    public static int Update(nint context, byte* data, int size)
    {
        Write(context, new(data, size));
        return Succeeded;
    }

    [Import("CryptoNative_EvpDigestCurrent")]
    [Import("CryptoNative_EvpDigestFinalEx")]
    [Import("CryptoNative_HmacCurrent")]
    [Import("CryptoNative_HmacFinal")]
    public static int Current(nint context, byte* hash, int* hashSize)
    {
        *hashSize = (int)Sum(context, new(hash, *hashSize));
        return Succeeded;
    }

    [Import("CryptoNative_EvpDigestOneShot")]
    public static int Hash(nint algorithm, byte* data, int size, byte* hash, int* hashSize)
    {
        *hashSize = (int)Sum(algorithm, keyed: false, default, new(data, size), new(hash, *hashSize));
        return Succeeded;
    }

    [Import("CryptoNative_HmacOneShot")]
    public static int Hmac(nint algorithm, byte* key, int keySize, byte* data, int size, byte* hash, int* hashSize)
    {
        *hashSize = (int)Sum(algorithm, keyed: true, new(key, keySize), new(data, size), new(hash, *hashSize));
        return Succeeded;
    }

    [Import("CryptoNative_Pbkdf2")]
    public static int Pbkdf2(byte* password, int passwordSize, byte* salt, int saltSize, int iterations, nint algorithm, byte* key, int keySize)
    {
        DeriveKey(algorithm, new(password, passwordSize), new(salt, saltSize), iterations, new(key, keySize));
        return Succeeded;
    }

    [Kernel("digest.Algorithm.Size")]
    private static extern nint Size(nint algorithm);

    [Kernel("digest.New")]
    private static extern nint New(nint algorithm, bool keyed, KernelSlice<byte> key);

    [Kernel("digest.Context.Clone")]
    private static extern nint Clone(nint context);

    [Kernel("digest.Context.Free")]
    private static extern void Free(nint context);

    [Kernel("digest.Context.Reset")]
    private static extern void Reset(nint context);

    [Kernel("digest.Context.Write")]
    private static extern void Write(nint context, KernelSlice<byte> data);

    [Kernel("digest.Context.Sum")]
    private static extern nint Sum(nint context, KernelSlice<byte> hash);

    [Kernel("digest.Sum")]
    private static extern nint Sum(nint algorithm, bool keyed, KernelSlice<byte> key, KernelSlice<byte> message, KernelSlice<byte> hash);

    [Kernel("digest.DeriveKey")]
    private static extern void DeriveKey(nint algorithm, KernelSlice<byte> password, KernelSlice<byte> salt, nint iterations, KernelSlice<byte> key);
}
