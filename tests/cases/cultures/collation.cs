// Text sorts, compares and is searched as ICU has it, in a program that names no culture.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

static class Program
{
    static readonly string[] Words =
    [
        "Zoo", "apple", "Cherry", "Apple", "éclair", "eclair", "e\u0301clair", "Éclair", "œuf", "oeuf", "straße", "strasse", "Strasse",
        "co-op", "coop", "co op", "_under", "$5", "10", "9", "009", "file10", "file2", "", "a\0b", "ab", "l·l", "ll", "½", "ﬁn", "fin",
        "Ωμέγα", "άλφα", "ёж", "еж", "Йод", "и\u0306од", "שלום", "مرحبا", "हिन्दी", "เกม", "กา", "한글", "가", "\u1100\u1161", "かな", "カナ", "がな",
        "Ａ", "a", "A", "中", "一", "文", "豈", "\uF900", "😀", "🚀", "𝐀", "\uE000",
    ];

    static readonly CompareOptions[] Options =
    [
        CompareOptions.None, CompareOptions.IgnoreCase, CompareOptions.IgnoreNonSpace, CompareOptions.IgnoreSymbols,
        CompareOptions.IgnoreCase | CompareOptions.IgnoreNonSpace, CompareOptions.NumericOrdering,
        CompareOptions.IgnoreCase | CompareOptions.IgnoreKanaType | CompareOptions.IgnoreWidth,
    ];

    static string Show(string text) => text.Replace("\0", "\\0").Replace("\r", "\\r").Replace("\n", "\\n");

    static void Main()
    {
        var list = new List<string> { "Zoo", "apple", "Cherry" };
        list.Sort();
        Console.WriteLine(string.Join(" ", list));

        CompareInfo info = CultureInfo.InvariantCulture.CompareInfo;
        foreach (CompareOptions options in Options)
        {
            StringComparer comparer = info.GetStringComparer(options);
            string[] sorted = [.. Words.Order(comparer)];
            var line = new StringBuilder(options + ": " + Show(sorted[0]));
            for (int i = 1; i < sorted.Length; i++)
            {
                int order = comparer.Compare(sorted[i - 1], sorted[i]);
                line.Append(order == 0 ? " = " : " < ").Append(Show(sorted[i]));
                if (order != Math.Sign(SortKey.Compare(info.GetSortKey(sorted[i - 1], options), info.GetSortKey(sorted[i], options))) ||
                    order == 0 && comparer.GetHashCode(sorted[i - 1]) != comparer.GetHashCode(sorted[i]))
                {
                    line.Append(" (keys disagree)");
                }
            }
            Console.WriteLine(line);
        }

        foreach ((string text, string pattern) in new[]
        {
            ("résumé résumé", "re\u0301sume\u0301"), ("résumé", "resume"), ("cafe\u0301", "cafe"), ("Ünïcode ünïcode", "ÜNÏ"), ("œuf", "o"),
            ("a\u00ADb-é", "ab"), ("é-x-é", "éx"), ("é\r\nb", "\nb"), ("한글", "글"), ("x𐐀y𐐨y", "𐐨y"), ("é", ""),
        })
        {
            Console.Write($"{Show(pattern)} in {Show(text)}:");
            foreach (CompareOptions options in Options[..5])
            {
                Console.Write($" {info.IndexOf(text, pattern, options, out int first)}+{first},{info.LastIndexOf(text, pattern, options, out int last)}+{last}");
                Console.Write((info.IsPrefix(text, pattern, options) ? "P" : "") + (info.IsSuffix(text, pattern, options) ? "S" : ""));
            }
            Console.WriteLine();
        }
        Console.WriteLine("Ça va, ça va".Replace("c\u0327a", "tout", StringComparison.CurrentCultureIgnoreCase));

        foreach (string text in new[] { "é", "e\u0301", "ﬁ½Ａ", "s\u0307\u0323", "\u1E9B\u0323", "한글", "\u1112\u1161\u11AB", "\u212B", "\u0958", "\U0002F800" })
        {
            Console.WriteLine(string.Join(" | ", Enum.GetValues<NormalizationForm>().Select(form =>
                string.Join(" ", text.Normalize(form).Select(c => $"{(int)c:X}")) + (text.IsNormalized(form) ? "!" : ""))));
        }
    }
}
