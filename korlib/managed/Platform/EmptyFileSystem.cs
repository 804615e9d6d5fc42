using FileStatus = Interop.Sys.FileStatus;
using OpenFlags = Interop.Sys.OpenFlags;

namespace Redline.Runtime;

/// <summary>A read-only file system that holds only its root, so that the class library fails in its usual ways.</summary>
internal static unsafe class EmptyFileSystem
{
    private const nint RootHandle = 1;

    [Import("SystemNative_Stat")]
    [Import("SystemNative_LStat")]
    public static int Stat(byte* path, FileStatus* status)
    {
        const int Directory = 0x4000, ReadableByAll = 0b101_101_101;
        *status = new FileStatus { Mode = Directory | ReadableByAll };
        return Find(path);
    }

    [Import("SystemNative_Access")]
    public static int Access(byte* path, int mode) => Find(path);

    [Import("SystemNative_ChDir")]
    public static int Find(byte* path) => path[0] == '/' && path[1] == 0 ? 0 : Errno.Fail(Errno.NoEntry);

    [Import("SystemNative_Open")]
    public static nint Open(byte* path, OpenFlags flags, int mode) =>
        Errno.Fail((flags & OpenFlags.O_CREAT) != 0 ? Errno.ReadOnlyFileSystem : Errno.NoEntry);

    [Import("SystemNative_OpenDir")]
    public static nint OpenDirectory(byte* path) => Find(path) == 0 ? RootHandle : 0;

    /// <summary>Reports the end of the directory.</summary>
    [Import("SystemNative_ReadDir")]
    public static int ReadDirectory(nint directory, void* entry) => -1;

    [Import("SystemNative_CloseDir")]
    public static int CloseDirectory(nint directory) => 0;

    [Import("SystemNative_Close")]
    public static int Close(nint file) => Errno.Fail(Errno.BadFile);

    [Import("SystemNative_ReadLink")]
    public static int ReadLink(byte* path, byte* buffer, int size) => Errno.Fail(Errno.NoEntry);

    [Import("SystemNative_Unlink")]
    [Import("SystemNative_RmDir")]
    public static int Remove(byte* path) => Errno.Fail(Errno.NoEntry);

    [Import("SystemNative_Rename")]
    [Import("SystemNative_Link")]
    public static int Rename(byte* from, byte* to) => Errno.Fail(Errno.NoEntry);

    [Import("SystemNative_MkDir")]
    public static int MakeDirectory(byte* path, int mode) => Errno.Fail(Errno.ReadOnlyFileSystem);

    [Import("SystemNative_MksTemps")]
    public static nint MakeTemporaryFile(byte* template, int suffixLength) => Errno.Fail(Errno.ReadOnlyFileSystem);

    [Import("SystemNative_MkdTemp")]
    public static byte* MakeTemporaryDirectory(byte* template)
    {
        Errno.Set(Errno.ReadOnlyFileSystem);
        return null;
    }

    [Import("SystemNative_CanGetHiddenFlag")]
    [Import("SystemNative_LChflagsCanSetHiddenFlag")]
    public static int HasHiddenFlag() => 0;
}
