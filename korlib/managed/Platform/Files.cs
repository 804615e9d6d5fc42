namespace Redline.Runtime;

/// <summary>The kernel's file system. A result below zero is a negated errno.</summary>
internal static unsafe class Files
{
    /// <summary>As an offset, the file's own position.</summary>
    public const long Here = -1;

    [Kernel("files.Stat")]
    public static extern long Stat(KernelString path, bool follow, void* status);

    [Kernel("files.SetPermissions")]
    public static extern long SetPermissions(KernelString path, int mode);

    [Kernel("files.SetTimes")]
    public static extern long SetTimes(KernelString path, void* times);

    [Kernel("files.MakeDirectory")]
    public static extern long MakeDirectory(KernelString path, int mode);

    [Kernel("files.Remove")]
    public static extern long Remove(KernelString path, bool wantDirectory);

    [Kernel("files.Rename")]
    public static extern long Rename(KernelString from, KernelString to);

    [Kernel("files.Link")]
    public static extern long Link(KernelString from, KernelString to);

    [Kernel("files.Symlink")]
    public static extern long Symlink(KernelString target, KernelString path);

    [Kernel("files.ReadLink")]
    public static extern long ReadLink(KernelString path, KernelSlice<byte> buffer);

    [Kernel("files.ChangeDirectory")]
    public static extern long ChangeDirectory(KernelString path);

    [Kernel("files.WorkingDirectory")]
    public static extern long WorkingDirectory(KernelSlice<byte> buffer);

    [Kernel("files.List")]
    public static extern long List(KernelString path);

    [Kernel("files.Open")]
    public static extern long Open(KernelString path, int flags, int mode);

    [Kernel("files.Close")]
    public static extern long Close(nint file);

    [Kernel("files.Read")]
    public static extern long Read(nint file, KernelSlice<byte> buffer, long offset);

    [Kernel("files.Write")]
    public static extern long Write(nint file, KernelString data, long offset);

    [Kernel("files.Seek")]
    public static extern long Seek(nint file, long offset, int whence);

    [Kernel("files.Truncate")]
    public static extern long Truncate(nint file, long size);

    [Kernel("files.StatFile")]
    public static extern long StatFile(nint file, void* status);

    [Kernel("files.SetFilePermissions")]
    public static extern long SetFilePermissions(nint file, int mode);

    [Kernel("files.SetFileTimes")]
    public static extern long SetFileTimes(nint file, void* times);

    [Kernel("files.Lock")]
    public static extern long Lock(nint file, int operation);

    [Kernel("files.Copy")]
    public static extern long Copy(nint from, nint to);

    [Kernel("files.Listing.Next")]
    public static extern bool Next(nint listing, void* entry);
}
