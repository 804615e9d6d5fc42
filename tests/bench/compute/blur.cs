// A 3x3 convolution through an indexer: short loops with known bounds inside long ones.
using System;

sealed class Image(int size)
{
    public readonly int Size = size;
    public readonly byte[] Pixels = new byte[size * size];

    public byte this[int x, int y]
    {
        get => Pixels[y * Size + x];
        set => Pixels[y * Size + x] = value;
    }
}

static class Program
{
    static readonly int[] Kernel = [1, 2, 1, 2, 4, 2, 1, 2, 1];

    static void Blur(Image from, Image to)
    {
        for (int y = 1; y < from.Size - 1; y++)
        for (int x = 1; x < from.Size - 1; x++)
        {
            int sum = 0;
            for (int j = 0; j < 3; j++)
            for (int i = 0; i < 3; i++)
                sum += Kernel[j * 3 + i] * from[x + i - 1, y + j - 1];
            to[x, y] = (byte)Math.Clamp(sum / 16, 0, 255);
        }
    }

    static void Main(string[] args)
    {
        int size = 600 * Harness.Scale(args);
        Image sharp = new(size), soft = new(size);
        new Random(1).NextBytes(sharp.Pixels);
        Harness.Run(size * size, () =>
        {
            Blur(sharp, soft);
            long checksum = 0;
            foreach (byte pixel in soft.Pixels)
                checksum += pixel;
            return checksum;
        });
    }
}
