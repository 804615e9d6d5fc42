using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Redline.Runtime;

/// <summary>Every assembly of an image is in the default context.</summary>
[Replaces("System.Runtime.Loader.AssemblyLoadContext")]
internal static class AssemblyLoadContextReplacements
{
    [Replace]
    public static AssemblyLoadContext? GetLoadContext(Assembly assembly)
    {
        ArgumentNullException.ThrowIfNull(assembly);
        return AssemblyLoadContext.Default;
    }

    [Replace]
    public static nint InitializeAssemblyLoadContext(nint handle, bool isDefault, bool isCollectible) =>
        isDefault ? handle : throw new PlatformNotSupportedException("Redline cannot load assemblies, so there is only the default AssemblyLoadContext.");

    [Replace("get_CurrentContextualReflectionContext")]
    public static AssemblyLoadContext? CurrentContextualReflectionContext() => null;

    [Replace]
    public static Assembly[] GetLoadedAssemblies() => ImageAssembly.All();

    [Replace]
    public static RuntimeAssembly? OnTypeResolve(RuntimeAssembly? assembly, string typeName) =>
        Unsafe.As<RuntimeAssembly>(Array.Find(ImageAssembly.All(), other => !other.IsFramework && other.Defines(typeName, false)));
}
