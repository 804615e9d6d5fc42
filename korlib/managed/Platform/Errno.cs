using System;
using System.Text;

namespace Redline.Runtime;

/// <summary>C's errno, with Linux's numbers for the errors that Redline reports.</summary>
internal static unsafe class Errno
{
    public const int Exists = 17;
    public const int NotSeekable = 29;

    [ThreadStatic]
    private static int t_errno;

    /// <summary>Turns a result of the kernel's, which is a negated errno on failure, into C's.</summary>
    public static long Check(long result)
    {
        if (result < 0)
        {
            t_errno = (int)-result;
        }

        return Math.Max(result, -1);
    }

    [Import("SystemNative_GetErrNo")]
    public static int Get() => t_errno;

    [Import("SystemNative_SetErrNo")]
    public static void Set(int error) => t_errno = error;

    [Import("SystemNative_ConvertErrorPlatformToPal")]
    public static Interop.Error ToPortable(int error) => Look(error).Portable;

    [Import("SystemNative_ConvertErrorPalToPlatform")]
    public static int FromPortable(Interop.Error portable)
    {
        const int Highest = 40;
        int error = Highest;
        while (error >= 0 && Look(error).Portable != portable)
        {
            error--;
        }

        return error;
    }

    [Import("SystemNative_StrErrorR")]
    public static byte* Describe(int error, byte* buffer, int size)
    {
        buffer[Encoding.UTF8.GetBytes(Text(error), new Span<byte>(buffer, size - 1))] = 0;
        return buffer;
    }

    public static string Text(int error) => Look(error).Text ?? "Unknown error " + error.ToString();

    private static (Interop.Error Portable, string? Text) Look(int error) => error switch
    {
        0 => (Interop.Error.SUCCESS, "Success"),
        1 => (Interop.Error.EPERM, "Operation not permitted"),
        2 => (Interop.Error.ENOENT, "No such file or directory"),
        5 => (Interop.Error.EIO, "Input/output error"),
        9 => (Interop.Error.EBADF, "Bad file descriptor"),
        11 => (Interop.Error.EAGAIN, "Resource temporarily unavailable"),
        13 => (Interop.Error.EACCES, "Permission denied"),
        16 => (Interop.Error.EBUSY, "Device or resource busy"),
        Exists => (Interop.Error.EEXIST, "File exists"),
        20 => (Interop.Error.ENOTDIR, "Not a directory"),
        21 => (Interop.Error.EISDIR, "Is a directory"),
        22 => (Interop.Error.EINVAL, "Invalid argument"),
        27 => (Interop.Error.EFBIG, "File too large"),
        28 => (Interop.Error.ENOSPC, "No space left on device"),
        NotSeekable => (Interop.Error.ESPIPE, "Illegal seek"),
        34 => (Interop.Error.ERANGE, "Numerical result out of range"),
        36 => (Interop.Error.ENAMETOOLONG, "File name too long"),
        39 => (Interop.Error.ENOTEMPTY, "Directory not empty"),
        40 => (Interop.Error.ELOOP, "Too many levels of symbolic links"),
        _ => ((Interop.Error)0x1FFFF, null), // not a standard error
    };
}
