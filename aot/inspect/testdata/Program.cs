using System.Runtime.CompilerServices;

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Digit(char c) => char.IsAsciiDigit(c) ? c - '0' : throw new FormatException();

    static int Twice(char c) => 2 * Digit(c);

    static int s_attempts;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Parse(char c)
    {
        try { return Twice(c); }
        catch (FormatException) { return -1; }
        finally { s_attempts++; }
    }

    static int Main() => Parse('x') + s_attempts;
}
