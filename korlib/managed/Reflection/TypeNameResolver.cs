using System.Reflection;

namespace Redline.Runtime;

/// <summary>Type.GetType parses and composes as in .NET. Only the search for assemblies differs.</summary>
[Replaces("System.Reflection.TypeNameResolver")]
internal static class TypeNameResolverReplacements
{
    [Replace]
    public static Assembly? ResolveAssembly(ref TypeNameResolver self, AssemblyName name) =>
        (self._assemblyResolver is null ? ImageAssembly.Find(name) ?? ImageAssembly.Facade(name) : self._assemblyResolver(name)) ??
        (self._throwOnError ? throw ImageAssembly.NotFound(name) : null);
}
