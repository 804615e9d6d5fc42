using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Redline.Runtime;

// Type.GetType parses and composes as in .NET. Only the search for assemblies differs.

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

[Replaces("System.Reflection.TypeNameResolver")]
internal static class TypeNameResolverReplacements
{
    [Replace]
    public static Assembly? ResolveAssembly(ref TypeNameResolver self, AssemblyName name) =>
        (self._assemblyResolver is null ? ImageAssembly.Find(name) ?? ImageAssembly.Facade(name) : self._assemblyResolver(name)) ??
        (self._throwOnError ? throw ImageAssembly.NotFound(name) : null);
}
