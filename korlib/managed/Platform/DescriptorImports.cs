using System;
using IOVector = Interop.Sys.IOVector;

namespace Redline.Runtime;

/// <summary>The imports of libSystem.Native that take a file descriptor. Those of the standard streams act as pipes.</summary>
internal static unsafe class DescriptorImports
{
    [Import("SystemNative_Close")]
    public static int Close(nint file) => IsStream(file) ? 0 : Check(Files.Close(file));

    [Import("SystemNative_Read")]
    public static int Read(nint file, byte* buffer, int count) =>
        file == Machine.Stdin ? Machine.Read(new Span<byte>(buffer, count)) : Check(Files.Read(file, new(buffer, count), Files.Here));

    [Import("SystemNative_Write")]
    public static int Write(nint file, byte* buffer, int count)
    {
        if (file is not (Machine.Stdout or Machine.Stderr))
        {
            return Check(Files.Write(file, new(buffer, count), Files.Here));
        }

        Machine.Write((int)file, new ReadOnlySpan<byte>(buffer, count));
        return count;
    }

    [Import("SystemNative_PRead")]
    public static int ReadAt(nint file, byte* buffer, int count, long offset) =>
        Check(IsStream(file) ? -Errno.NotSeekable : Files.Read(file, new(buffer, count), offset));

    [Import("SystemNative_PWrite")]
    public static int WriteAt(nint file, byte* buffer, int count, long offset) =>
        Check(IsStream(file) ? -Errno.NotSeekable : Files.Write(file, new(buffer, count), offset));

    [Import("SystemNative_PReadV")]
    public static long Scatter(nint file, IOVector* vectors, int count, long offset) => Transfer(&ReadAt, file, new(vectors, count), offset);

    [Import("SystemNative_PWriteV")]
    public static long Gather(nint file, IOVector* vectors, int count, long offset) => Transfer(&WriteAt, file, new(vectors, count), offset);

    [Import("SystemNative_LSeek")]
    public static long Seek(nint file, long offset, int whence) => Errno.Check(IsStream(file) ? -Errno.NotSeekable : Files.Seek(file, offset, whence));

    [Import("SystemNative_FTruncate")]
    public static int Truncate(nint file, long size) => Check(Files.Truncate(file, size));

    [Import("SystemNative_FStat")]
    public static int Stat(nint file, void* status) => Check(Files.StatFile(file, status));

    [Import("SystemNative_FChMod")]
    public static int SetPermissions(nint file, int mode) => Check(Files.SetFilePermissions(file, mode));

    [Import("SystemNative_FUTimens")]
    public static int SetTimes(nint file, void* times) => Check(Files.SetFileTimes(file, times));

    [Import("SystemNative_FLock")]
    public static int Lock(nint file, int operation) => Check(Files.Lock(file, operation));

    [Import("SystemNative_CopyFile")]
    public static int Copy(nint from, nint to, long length) => Check(Files.Copy(from, to));

    [Import("SystemNative_GetFileSystemType")]
    public static uint GetFileSystemType(nint file)
    {
        const uint Tmpfs = 0x0102_1994;
        return Tmpfs;
    }

    // Memory needs no flushing, advice or preallocation, and a lock on a region only keeps other processes out.

    [Import("SystemNative_FSync")]
    public static int Flush(nint file) => 0;

    [Import("SystemNative_PosixFAdvise")]
    public static int Advise(nint file, long offset, long length, int advice) => 0;

    [Import("SystemNative_FAllocate")]
    public static int Preallocate(nint file, long offset, long length) => 0;

    [Import("SystemNative_LockFileRegion")]
    public static int LockRegion(nint file, long offset, long length, short kind) => 0;

    private static long Transfer(delegate*<nint, byte*, int, long, int> transfer, nint file, ReadOnlySpan<IOVector> vectors, long offset)
    {
        long total = 0;
        foreach (IOVector vector in vectors)
        {
            int count = transfer(file, vector.Base, (int)vector.Count, offset + total);
            if (count < 0 && total == 0)
            {
                return -1;
            }

            total += Math.Max(count, 0);
            if (count < (int)vector.Count)
            {
                break;
            }
        }

        return total;
    }

    private static bool IsStream(nint file) => (nuint)file <= Machine.Stderr;

    private static int Check(long result) => (int)Errno.Check(result);
}
