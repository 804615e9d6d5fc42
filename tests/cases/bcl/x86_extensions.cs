// Every mode of the AVX comparisons, X86Base, and the instructions for AES.
#pragma warning disable SYSLIB5004
using System;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

float[] numbers = [1, 2, float.NaN];
foreach (float a in numbers)
{
    foreach (float b in numbers)
    {
        Vector128<float> x = Vector128.Create(a, 5, 6, 7), y = Vector128.Create(b, 8, 6, 1);
        for (int mode = 0; mode < 32; mode++)
        {
            Console.Write($"{Variable(x, y, (FloatComparisonMode)mode):x} ");
        }

        // RyuJIT folds a constant "false" or "true" into all lanes, where the instruction keeps the upper ones. So only the first is shown.
        Console.WriteLine(Vector128.Create(
            Avx.CompareScalar(x, y, FloatComparisonMode.OrderedFalseNonSignaling).AsInt32()[0],
            Avx.CompareScalar(x, y, FloatComparisonMode.UnorderedTrueNonSignaling).AsInt32()[0],
            Avx.CompareScalar(x, y, FloatComparisonMode.OrderedNotEqualNonSignaling).AsInt32()[0],
            Avx.CompareScalar(x, y, FloatComparisonMode.UnorderedNotGreaterThanNonSignaling).AsInt32()[0]));
    }
}

Console.WriteLine($"{X86Base.IsSupported} {X86Base.CpuId(7, 0).Ebx >> 5 & 1} {X86Base.CpuId(0xD, 2).Eax}"); // AVX2, and the size of its state
X86Base.Pause();
Console.WriteLine($"{X86Base.DivRem(5u, 1u, 7u)} {X86Base.DivRem(5u, -1, 7)} {X86Base.X64.DivRem(5ul, 1ul, 7ul)} {X86Base.X64.DivRem(5ul, -1L, 7L)}");
Console.WriteLine($"{decimal.MaxValue / 12345678901234567890m} {UInt128.MaxValue / 1234567890123ul}");
Vector128<byte> block = Vector128<byte>.Indices, key = Aes.KeygenAssist(block * 7, 27);
Console.WriteLine($"{Aes.IsSupported} {Aes.EncryptLast(Aes.Encrypt(block, key), key)} {Aes.DecryptLast(Aes.Decrypt(block, Aes.InverseMixColumns(key)), key)}");
Console.WriteLine($"{Pclmulqdq.IsSupported} {Pclmulqdq.CarrylessMultiply(block.AsUInt64(), key.AsUInt64(), 0x10)}");

[MethodImpl(MethodImplOptions.NoInlining)]
static ushort Variable(Vector128<float> x, Vector128<float> y, FloatComparisonMode mode)
{
    Vector128<long> doubles = Avx.CompareScalar(Vector128.WidenLower(x), Vector128.WidenLower(y), mode).AsInt64();
    Vector128<long> all = Avx.CompareScalar(x, y, mode).AsInt64() * 3 + Avx.Compare(x, y, mode).AsInt64() * 5 + doubles * 7;
    return (ushort)((ulong)(all[0] * 31 + all[1]) * 0x9E3779B97F4A7C15 >> 48);
}
