using System;
using System.Globalization;
using System.Text;

namespace Redline.Runtime;

/// <summary>The kernel's package culture.</summary>
internal static unsafe class CultureKernel
{
    /// <summary>Comes between the items of a list in the data.</summary>
    public const char Separator = '\u001f';

    public static KernelString FindCulture(string name)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(name);
        fixed (byte* first = bytes)
        {
            return FindCulture(new KernelString(first, bytes.Length));
        }
    }

    public static KernelString FindZone(string name)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(name);
        fixed (byte* first = bytes)
        {
            return FindZone(new KernelString(first, bytes.Length));
        }
    }

    /// <summary>Says how to get something into the image.</summary>
    public static string Cure(string property, string value) =>
        $"Add <RuntimeHostConfigurationOption Include=\"{property}\" Value=\"{value}\" /> to an ItemGroup of the project.";

    [Kernel("culture.Root")]
    public static extern nint Root();

    [Kernel("culture.Collator.Compare")]
    public static extern int Compare(Collator* collator, Units a, Units b);

    [Kernel("culture.Collator.SortKey")]
    public static extern nint SortKey(Collator* collator, Units text, byte* key, nint length, nint capacity);

    [Kernel("culture.Collator.Prefix")]
    public static extern nint Prefix(Collator* collator, Units text, Units pattern);

    [Kernel("culture.Collator.Suffix")]
    public static extern nint Suffix(Collator* collator, Units text, Units pattern);

    [Kernel("culture.Collator.Search")]
    public static extern Match Search(Collator* collator, Units text, Units pattern, bool last);

    [Kernel("culture.NormalizationTables")]
    public static extern Normalizer NormalizationTables();

    [Kernel("culture.Table.List")]
    public static extern KernelSlice<ulong> List(nint table, int codePoint);

    [Kernel("culture.FindCulture")]
    private static extern KernelString FindCulture(KernelString name);

    [Kernel("culture.FindZone")]
    private static extern KernelString FindZone(KernelString name);

    /// <summary>A Go slice of UTF-16 code units.</summary>
    public readonly struct Units(char* first, int length)
    {
        public readonly char* First = first;
        public readonly nint Length = length, Capacity = length;
    }

    /// <summary>The kernel's culture.Collator.</summary>
    public readonly struct Collator
    {
        public readonly nint Root, Tailoring;
        public readonly CompareOptions Options;
        public readonly uint IgnoredTop;

        /// <param name="tailoring">A sort handle: the culture's table, or zero.</param>
        public Collator(nint tailoring, CompareOptions options)
        {
            Root = CultureKernel.Root();
            if (Root == 0)
            {
                Throwing.ThrowUnsupported("The compiler saw no comparison by culture in this program, and left the order of text out.");
            }

            (Tailoring, Options) = (tailoring == 0 ? Root : tailoring, options);
        }
    }

    public readonly record struct Match(nint Start, nint End);
}
