namespace Redline.Runtime;

[Replaces("System.Threading.Interlocked")]
internal static class InterlockedReplacements
{
    [Replace]
    public static object? ExchangeObject(ref object? location1, object? value) => Heap.Exchange(ref location1, value);

    [Replace]
    public static object? CompareExchangeObject(ref object? location1, object? value, object? comparand) =>
        Heap.CompareExchange(ref location1, comparand, value);
}
