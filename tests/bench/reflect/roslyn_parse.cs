// Roslyn parses C# and walks its tokens. One op is one class of a dozen lines.
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

int count = 200 * Harness.Scale(args);
var source = new StringBuilder("using System;\n");
for (int i = 0; i < count; i++)
{
    source.Append($$"""
        // Shape number {{i}}.
        sealed class Shape{{i}}<T>(int size) : IComparable<T> where T : class
        {
            public string Name { get; init; } = $"shape {size + {{i}}}";
            public int CompareTo(T? other)
            {
                try { for (int k = 0; k < size; k++) if (other is string { Length: > {{i}} } text) return text[k] * 2; }
                catch (Exception e) when (e.HResult != 0) { throw; }
                return new[] { 1, 2, {{i}} }.Where(x => x % 2 == 0).Sum();
            }
        }

        """);
}
string text = source.ToString();

Harness.Run(count, () =>
{
    long sum = 0;
    foreach (SyntaxToken token in CSharpSyntaxTree.ParseText(text).GetRoot().DescendantTokens())
        sum = sum * 31 + token.RawKind + token.Span.Length;
    return sum;
});
