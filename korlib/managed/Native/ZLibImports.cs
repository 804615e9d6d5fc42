namespace Redline.Runtime;

/// <summary>What System.IO.Compression takes from zlib. A stream is a zlib.Stream, and a result a zlib.Status.</summary>
internal static unsafe class ZLibImports
{
    [Import("CompressionNative_DeflateInit2_")]
    public static int InitializeDeflate(void* stream, int level, int method, int windowBits, int memoryLevel, int strategy) =>
        StartDeflate(stream, level, windowBits, strategy);

    [Import("CompressionNative_Deflate")]
    public static int RunDeflate(void* stream, int flush) => Deflate(stream, flush);

    [Import("CompressionNative_InflateInit2_")]
    [Import("CompressionNative_InflateReset2_")]
    public static int InitializeInflate(void* stream, int windowBits) => StartInflate(stream, windowBits);

    [Import("CompressionNative_Inflate")]
    public static int RunInflate(void* stream, int flush) => Inflate(stream);

    [Import("CompressionNative_DeflateEnd")]
    [Import("CompressionNative_InflateEnd")]
    public static int Release(void* stream)
    {
        End(stream);
        return 0;
    }

    [Import("CompressionNative_Crc32")]
    public static uint UpdateCrc32(uint sum, byte* data, int size) => Crc32(sum, new(data, size));

    [Kernel("zlib.StartDeflate")]
    private static extern int StartDeflate(void* stream, int level, int windowBits, int strategy);

    [Kernel("zlib.Deflate")]
    private static extern int Deflate(void* stream, int flush);

    [Kernel("zlib.StartInflate")]
    private static extern int StartInflate(void* stream, int windowBits);

    [Kernel("zlib.Inflate")]
    private static extern int Inflate(void* stream);

    [Kernel("zlib.End")]
    private static extern void End(void* stream);

    [Kernel("zlib.CRC32")]
    private static extern uint Crc32(uint sum, KernelSlice<byte> data);
}
