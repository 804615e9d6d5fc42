namespace Redline.Runtime;

[Replaces("System.Buffer")]
internal static class BufferReplacements
{
    [Replace]
    public static void BulkMoveWithWriteBarrier(ref byte destination, ref byte source, nuint byteCount) =>
        Heap.MoveReferences(ref destination, ref source, byteCount);

    [Replace]
    public static void MemmoveInternal(ref byte dest, ref byte src, nuint len) => Copy(ref dest, ref src, len);

    [Replace]
    public static void ZeroMemoryInternal(ref byte b, nuint byteLength) => Clear(ref b, byteLength);

    [Kernel("magic.Copy")]
    private static extern void Copy(ref byte to, ref byte from, nuint size);

    [Kernel("magic.Clear")]
    private static extern void Clear(ref byte start, nuint size);
}
