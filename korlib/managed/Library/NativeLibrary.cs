using System;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

/// <summary>No library is ever found, so a program that probes for one takes its other path.</summary>
[Replaces("System.Runtime.InteropServices.NativeLibrary")]
internal static class NativeLibraryReplacements
{
    [Replace]
    public static nint LoadFromPath(string libraryName, bool throwOnError) => throwOnError
        ? throw new DllNotFoundException("Unable to load shared library '" + libraryName + "': a Redline image has no native libraries.")
        : 0;

    [Replace]
    public static nint LoadLibraryByName(string libraryName, Assembly assembly, DllImportSearchPath? searchPath, bool throwOnError) =>
        LoadFromPath(libraryName, throwOnError);
}
