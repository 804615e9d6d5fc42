using System;
using System.Text;

namespace Redline.Runtime;

/// <summary>C's errno, with Linux's numbers for the errors that Redline reports.</summary>
internal static unsafe class Errno
{
    public const int NoEntry = 2;
    public const int BadFile = 9;
    public const int ReadOnlyFileSystem = 30;

    [ThreadStatic]
    private static int t_errno;

    /// <summary>Sets errno, and returns what a failed call does.</summary>
    public static int Fail(int error)
    {
        t_errno = error;
        return -1;
    }

    [Import("SystemNative_GetErrNo")]
    public static int Get() => t_errno;

    [Import("SystemNative_SetErrNo")]
    public static void Set(int error) => t_errno = error;

    [Import("SystemNative_ConvertErrorPlatformToPal")]
    public static Interop.Error ToPortable(int error) => error switch
    {
        0 => Interop.Error.SUCCESS,
        NoEntry => Interop.Error.ENOENT,
        BadFile => Interop.Error.EBADF,
        ReadOnlyFileSystem => Interop.Error.EROFS,
        _ => (Interop.Error)0x1FFFF, // not a standard error
    };

    [Import("SystemNative_ConvertErrorPalToPlatform")]
    public static int FromPortable(Interop.Error error) => error switch
    {
        Interop.Error.SUCCESS => 0,
        Interop.Error.ENOENT => NoEntry,
        Interop.Error.EBADF => BadFile,
        Interop.Error.EROFS => ReadOnlyFileSystem,
        _ => -1,
    };

    [Import("SystemNative_StrErrorR")]
    public static byte* Describe(int error, byte* buffer, int size)
    {
        string text = error switch
        {
            0 => "Success",
            NoEntry => "No such file or directory",
            BadFile => "Bad file descriptor",
            ReadOnlyFileSystem => "Read-only file system",
            _ => "Unknown error " + error.ToString(),
        };
        buffer[Encoding.UTF8.GetBytes(text, new Span<byte>(buffer, size - 1))] = 0;
        return buffer;
    }
}
