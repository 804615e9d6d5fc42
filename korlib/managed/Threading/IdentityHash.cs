namespace Redline.Runtime;

/// <summary>An object's hash shares a word of its header with its monitor.</summary>
[Replaces("System.Runtime.CompilerServices.RuntimeHelpers")]
internal static class IdentityHash
{
    [Replace]
    public static int TryGetHashCode(object? o) => o is null ? 0 : KnownHash(o);

    [Replace]
    public static int GetHashCode(object? o) => o is null ? 0 : KnownHash(o) is int hash and not 0 ? hash : Assign(o);

    private static int Assign(object o) => Hash(o) is int hash and not 0 ? hash : throw OutOfMemory.Create();

    [Kernel("sys.KnownHash")]
    private static extern int KnownHash(object o);

    [Kernel("sys.Hash")]
    private static extern int Hash(object o);
}
