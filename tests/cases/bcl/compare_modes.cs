// Every mode of the AVX comparisons, as a constant and as a variable.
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

[MethodImpl(MethodImplOptions.NoInlining)]
static ushort Variable(Vector128<float> x, Vector128<float> y, FloatComparisonMode mode)
{
    Vector128<long> doubles = Avx.CompareScalar(Vector128.WidenLower(x), Vector128.WidenLower(y), mode).AsInt64();
    Vector128<long> all = Avx.CompareScalar(x, y, mode).AsInt64() * 3 + Avx.Compare(x, y, mode).AsInt64() * 5 + doubles * 7;
    return (ushort)((ulong)(all[0] * 31 + all[1]) * 0x9E3779B97F4A7C15 >> 48);
}
