using System;
using System.Collections.Generic;

namespace Redline.Runtime;

// Every dictionary of strings has these two. Their own way is through the String.Equals that takes a
// StringComparison, which reaches all of comparing by culture.

[Replaces("System.Collections.Generic.NonRandomizedStringEqualityComparer+OrdinalIgnoreCaseComparer")]
internal static class NonRandomizedOrdinalIgnoreCaseComparerReplacements
{
    [Replace]
    public static bool Equals(NonRandomizedStringEqualityComparer self, string? x, string? y) => OrdinalIgnoreCaseComparer.Instance.Equals(x, y);
}

[Replaces("System.Collections.Generic.RandomizedStringEqualityComparer+OrdinalIgnoreCaseComparer")]
internal static class RandomizedOrdinalIgnoreCaseComparerReplacements
{
    [Replace]
    public static bool Equals(RandomizedStringEqualityComparer self, string? x, string? y) => OrdinalIgnoreCaseComparer.Instance.Equals(x, y);
}
