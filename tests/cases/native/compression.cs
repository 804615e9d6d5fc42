// Deflate, zlib, gzip and zip: round trips, data from another compressor, and damaged data.
using System;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text;

static class Program
{
    static readonly byte[] Text = Encoding.UTF8.GetBytes(string.Concat(Enumerable.Range(0, 12_000).Select(i => $"line {i * i % 1009} of many\n")));

    static byte[] Pack(Func<Stream, Stream> open, byte[] plain)
    {
        var packed = new MemoryStream();
        using (Stream stream = open(packed))
        {
            stream.Write(plain, 0, plain.Length / 3);
            stream.Flush();
            stream.Flush();
            stream.Write(plain, plain.Length / 3, plain.Length - plain.Length / 3);
        }
        return packed.ToArray();
    }

    static byte[] ReadAll(Stream stream)
    {
        var plain = new MemoryStream();
        using (stream) stream.CopyTo(plain, 777);
        return plain.ToArray();
    }

    static byte[] Gunzip(byte[] packed) => ReadAll(new GZipStream(new MemoryStream(packed), CompressionMode.Decompress));

    static void RoundTrip(string name, int headerSize, Func<Stream, CompressionLevel, Stream> compress, Func<Stream, Stream> decompress)
    {
        foreach (CompressionLevel level in Enum.GetValues<CompressionLevel>())
        {
            byte[] packed = Pack(stream => compress(stream, level), Text);
            Console.WriteLine($"{name} {level}: header {Convert.ToHexString(packed, 0, headerSize)}, halved {packed.Length < Text.Length / 2}, " +
                $"intact {ReadAll(decompress(new MemoryStream(packed))).SequenceEqual(Text)}");
        }
    }

    static void Main()
    {
        RoundTrip("deflate", 0, (s, level) => new DeflateStream(s, level), s => new DeflateStream(s, CompressionMode.Decompress));
        RoundTrip("zlib", 2, (s, level) => new ZLibStream(s, level), s => new ZLibStream(s, CompressionMode.Decompress));
        RoundTrip("gzip", 10, (s, level) => new GZipStream(s, level), s => new GZipStream(s, CompressionMode.Decompress));

        byte[] foreign = Convert.FromBase64String("H4sICKzTOGsAA2EudHh0AMtNTElVSKpUSK/KLNBRyEXhAQDnzizOHAAAAA==");
        byte[] own = Pack(s => new GZipStream(s, CompressionLevel.Optimal), "and a second member"u8.ToArray());
        Console.WriteLine(Encoding.UTF8.GetString(Gunzip([.. foreign, .. own, 0, 0, 0])));
        Console.WriteLine("cut short: " + Gunzip(foreign[..^8]).Length);
        try
        {
            foreign[^6] ^= 1;
            Gunzip(foreign);
        }
        catch (InvalidDataException e)
        {
            Console.WriteLine(e.Message);
        }

        var file = new MemoryStream();
        using (var zip = new ZipArchive(file, ZipArchiveMode.Create, leaveOpen: true))
        {
            foreach ((string name, int size) in new[] { ("empty", 0), ("folder/short.txt", 50), ("long.txt", Text.Length) })
            {
                using Stream entry = zip.CreateEntry(name).Open();
                entry.Write(Text, 0, size);
            }
        }
        using (var zip = new ZipArchive(file, ZipArchiveMode.Update, leaveOpen: true)) zip.GetEntry("empty").Delete();
        foreach (ZipArchiveEntry entry in new ZipArchive(file).Entries)
            Console.WriteLine($"{entry.FullName} {entry.Length} {entry.Crc32:x8} {ReadAll(entry.Open()).AsSpan().SequenceEqual(Text.AsSpan(0, (int)entry.Length))}");
    }
}
