using FileStatus = Interop.Sys.FileStatus;
using OpenFlags = Interop.Sys.OpenFlags;

namespace Redline.Runtime;

/// <summary>The imports of libSystem.Native that take a path.</summary>
internal static unsafe class PathImports
{
    [Import("SystemNative_Open")]
    public static nint Open(byte* path, int flags, int mode) => Check(Files.Open(Text(path), flags, mode));

    [Import("SystemNative_Stat")]
    public static int Stat(byte* path, FileStatus* status) => Check(Files.Stat(Text(path), follow: true, status));

    [Import("SystemNative_LStat")]
    public static int StatLink(byte* path, FileStatus* status) => Check(Files.Stat(Text(path), follow: false, status));

    /// <summary>The program is root, so it may use whatever exists.</summary>
    [Import("SystemNative_Access")]
    public static int Access(byte* path, int mode)
    {
        FileStatus status;
        return Stat(path, &status);
    }

    [Import("SystemNative_GetEUid")]
    [Import("SystemNative_GetEGid")]
    public static uint GetRootId() => 0;

    [Import("SystemNative_ChMod")]
    public static int SetPermissions(byte* path, int mode) => Check(Files.SetPermissions(Text(path), mode));

    [Import("SystemNative_UTimensat")]
    public static int SetTimes(byte* path, void* times) => Check(Files.SetTimes(Text(path), times));

    [Import("SystemNative_MkDir")]
    public static int MakeDirectory(byte* path, int mode) => Check(Files.MakeDirectory(Text(path), mode));

    [Import("SystemNative_RmDir")]
    public static int RemoveDirectory(byte* path) => Check(Files.Remove(Text(path), wantDirectory: true));

    [Import("SystemNative_Unlink")]
    public static int Unlink(byte* path) => Check(Files.Remove(Text(path), wantDirectory: false));

    [Import("SystemNative_Rename")]
    public static int Rename(byte* from, byte* to) => Check(Files.Rename(Text(from), Text(to)));

    [Import("SystemNative_Link")]
    public static int Link(byte* from, byte* to) => Check(Files.Link(Text(from), Text(to)));

    [Import("SystemNative_SymLink")]
    public static int Symlink(byte* target, byte* path) => Check(Files.Symlink(Text(target), Text(path)));

    [Import("SystemNative_ReadLink")]
    public static int ReadLink(byte* path, byte* buffer, int size) => Check(Files.ReadLink(Text(path), new(buffer, size)));

    [Import("SystemNative_ChDir")]
    public static int ChangeDirectory(byte* path) => Check(Files.ChangeDirectory(Text(path)));

    [Import("SystemNative_GetCwd")]
    public static byte* GetWorkingDirectory(byte* buffer, int size) => Check(Files.WorkingDirectory(new(buffer, size))) < 0 ? null : buffer;

    [Import("SystemNative_OpenDir")]
    public static nint OpenDirectory(byte* path) => (nint)long.Max(Errno.Check(Files.List(Text(path))), 0);

    [Import("SystemNative_ReadDir")]
    public static int ReadDirectory(nint listing, void* entry) => Files.Next(listing, entry) ? 0 : -1;

    [Import("SystemNative_CloseDir")]
    public static int CloseDirectory(void* listing)
    {
        SystemNative.Free(listing);
        return 0;
    }

    [Import("SystemNative_MksTemps")]
    public static nint MakeTemporaryFile(byte* template, int suffixLength)
    {
        const int OwnerOnly = 0b110_000_000;
        long result;
        do
        {
            result = Files.Open(FillIn(template, suffixLength), (int)(OpenFlags.O_RDWR | OpenFlags.O_CREAT | OpenFlags.O_EXCL), OwnerOnly);
        }
        while (result == -Errno.Exists);
        return Check(result);
    }

    [Import("SystemNative_MkdTemp")]
    public static byte* MakeTemporaryDirectory(byte* template)
    {
        const int OwnerOnly = 0b111_000_000;
        long result;
        do
        {
            result = Files.MakeDirectory(FillIn(template, 0), OwnerOnly);
        }
        while (result == -Errno.Exists);
        return Check(result) < 0 ? null : template;
    }

    [Import("SystemNative_CanGetHiddenFlag")]
    [Import("SystemNative_LChflagsCanSetHiddenFlag")]
    public static int HasHiddenFlag() => 0;

    /// <summary>Puts random letters in place of the XXXXXX before a template's suffix.</summary>
    private static KernelString FillIn(byte* template, int suffixLength)
    {
        const int Count = 6;
        KernelString path = Text(template);
        byte* letters = template + path.Length - suffixLength - Count;
        Machine.WeakRandom(new(letters, Count));
        for (int i = 0; i < Count; i++)
        {
            letters[i] = (byte)('a' + (letters[i] % 26));
        }

        return path;
    }

    private static KernelString Text(byte* text) => new(text, string.strlen(text));

    private static int Check(long result) => (int)Errno.Check(result);
}
