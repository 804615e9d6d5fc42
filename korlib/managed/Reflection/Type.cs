using System;
using System.Reflection;

namespace Redline.Runtime;

/// <summary>The caller is not known, so a name without an assembly is sought in the entry assembly, CoreLib, and then the libraries.</summary>
[Replaces("System.Type")]
internal static class TypeReplacements
{
    [Replace]
    public static Type? GetType(string typeName) => GetType(typeName, false, false);

    [Replace]
    public static Type? GetType(string typeName, bool throwOnError) => GetType(typeName, throwOnError, false);

    [Replace]
    public static Type? GetType(string typeName, bool throwOnError, bool ignoreCase) =>
        TypeNameResolver.GetType(typeName, ImageAssembly.Entry, throwOnError, ignoreCase);
}
