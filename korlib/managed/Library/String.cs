using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The intern pool. It starts with the program's literals, when it is first used.</summary>
[Replaces("System.String")]
internal static unsafe class StringReplacements
{
    private static readonly HashSet<string> s_pool = ReadLiterals();

    [Replace]
    public static string Intern(string str)
    {
        ArgumentNullException.ThrowIfNull(str);
        lock (s_pool)
        {
            return s_pool.Add(str) ? str : IsInterned(str)!;
        }
    }

    [Replace]
    public static string? IsInterned(string str)
    {
        ArgumentNullException.ThrowIfNull(str);
        lock (s_pool)
        {
            return s_pool.TryGetValue(str, out string? interned) ? interned : null;
        }
    }

    private static HashSet<string> ReadLiterals()
    {
        KernelSlice<nint> literals = Literals();
        var pool = new HashSet<string>((int)literals.Length);
        for (nint i = 0; i < literals.Length; i++)
        {
            pool.Add(Unsafe.As<nint, string>(ref literals.Data[i]));
        }

        return pool;
    }

    [Kernel("typeinfo.Literals")]
    private static extern KernelSlice<nint> Literals();
}
