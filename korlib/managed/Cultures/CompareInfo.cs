using System.Buffers;
using System.Globalization;
using System.Runtime.CompilerServices;
using static Redline.Runtime.CultureKernel;

namespace Redline.Runtime;

[Replaces("System.Globalization.CompareInfo")]
internal static unsafe class CompareInfoReplacements
{
    /// <summary>Names the class of the search, where SearchValues.Create would bring all that it can choose from into every program.</summary>
    [Replace(".cctor")]
    private static void Initialize()
    {
        const string PlainAscii = "\t\v\f !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";
        Unsafe.AsRef(in CompareInfo.Invariant) = CultureInfo.InvariantCulture.CompareInfo;
        Unsafe.AsRef(in CompareInfo.s_nonSpecialAsciiChars) =
            new AsciiCharSearchValues<IndexOfAnyAsciiSearcher.Default, SearchValues.FalseConst>(PlainAscii);
    }

    [Replace]
    private static void IcuInitSortHandle(CompareInfo self, string name)
    {
        self._isAsciiEqualityOrdinal = self.GetIsAsciiEqualityOrdinal(name);
        if (CultureImports.HasCultures && !GlobalizationMode.Invariant && CultureImports.Fact(name, "collation") is string table)
        {
            self._sortHandle = (nint)FindCulture(table).Data;
        }
    }

    [Import("GlobalizationNative_CompareString")]
    private static int CompareString(nint handle, char* a, int aLength, char* b, int bLength, CompareOptions options)
    {
        var collator = new Collator(handle, options);
        return Compare(&collator, new Units(a, aLength), new Units(b, bLength));
    }

    [Import("GlobalizationNative_GetSortKey")]
    private static int GetSortKey(nint handle, char* text, int length, byte* key, int capacity, CompareOptions options)
    {
        var collator = new Collator(handle, options);
        return checked((int)SortKey(&collator, new Units(text, length), key, capacity, capacity));
    }

    [Import("GlobalizationNative_StartsWith")]
    private static int StartsWith(nint handle, char* pattern, int patternLength, char* text, int length, CompareOptions options, int* matched)
    {
        var collator = new Collator(handle, options);
        return Report(Prefix(&collator, new Units(text, length), new Units(pattern, patternLength)), matched);
    }

    [Import("GlobalizationNative_EndsWith")]
    private static int EndsWith(nint handle, char* pattern, int patternLength, char* text, int length, CompareOptions options, int* matched)
    {
        var collator = new Collator(handle, options);
        return Report(Suffix(&collator, new Units(text, length), new Units(pattern, patternLength)), matched);
    }

    [Import("GlobalizationNative_IndexOf")]
    private static int IndexOf(nint handle, char* pattern, int patternLength, char* text, int length, CompareOptions options, int* matched) =>
        Find(new Collator(handle, options), new Units(text, length), new Units(pattern, patternLength), last: false, matched);

    [Import("GlobalizationNative_LastIndexOf")]
    private static int LastIndexOf(nint handle, char* pattern, int patternLength, char* text, int length, CompareOptions options, int* matched) =>
        Find(new Collator(handle, options), new Units(text, length), new Units(pattern, patternLength), last: true, matched);

    private static int Find(Collator collator, Units text, Units pattern, bool last, int* matched)
    {
        Match match = Search(&collator, text, pattern, last);
        Report(match.End - match.Start, matched);
        return (int)match.Start;
    }

    /// <summary>Stores the length of a match if the caller wants it, and returns 1 if there is one.</summary>
    private static int Report(nint length, int* matched)
    {
        if (length >= 0 && matched != null)
        {
            *matched = (int)length;
        }

        return length >= 0 ? 1 : 0;
    }
}
