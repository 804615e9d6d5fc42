namespace Samples;

interface ISource<out T> { T Next(); }

[Note("fixed", 7, typeof(int), DayOfWeek.Friday, new[] { 1.5, 2.5 }, null, Boxed = (short)-3, Letter = 'x')]
[System.Runtime.InteropServices.StructLayout(System.Runtime.InteropServices.LayoutKind.Explicit, Pack = 2, Size = 24)]
struct Shape : ISource<string>
{
    public const sbyte Negative = -5;
    [System.Runtime.InteropServices.FieldOffset(6)] volatile int hidden;

    static ReadOnlySpan<byte> Primes => [2, 3, 5, 7, 11];

    string ISource<string>.Next() => "é\ud800";

    static unsafe U[,] Signature<U>(ref int* a, List<U>[] b, delegate*<long, void> c) => null!;

    [System.Runtime.InteropServices.DllImport("libc", EntryPoint = "getpid")]
    static extern int ProcessId();

    class Inner;

    static void Main()
    {
        try
        {
            Console.WriteLine(Primes[1]);
#line hidden
            Console.WriteLine();
#line 500 "other.cs"
            Console.WriteLine();
#line default
        }
        catch (FormatException) { }
        catch (Exception e) when (e.HResult == 1) { }
        finally { Console.WriteLine(); }
    }
}

class NoteAttribute(string text, int number, Type type, DayOfWeek day, double[] list, string? absent) : Attribute
{
    public object? Boxed;
    public char Letter { get; set; }
}
