// System.IO.Hashing's checksums, over inputs long enough for their vector code.
using System;
using System.IO.Hashing;
using System.Linq;

static class Program
{
    static void Main()
    {
        foreach (int length in new[] { 0, 15, 200, 5000 })
        {
            byte[] data = [.. Enumerable.Range(0, length).Select(i => (byte)(i * 7))];
            Console.WriteLine($"{Crc32.HashToUInt32(data):x} {Crc64.HashToUInt64(data):x} {XxHash32.HashToUInt32(data):x} " +
                $"{XxHash64.HashToUInt64(data):x} {XxHash3.HashToUInt64(data):x} {XxHash128.HashToUInt128(data):x}");
        }
    }
}
