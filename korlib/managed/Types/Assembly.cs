using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[Replaces("System.Reflection.Assembly")]
internal static class AssemblyReplacements
{
    [Replace]
    public static RuntimeAssembly GetEntryAssemblyInternal() => Unsafe.As<RuntimeAssembly>(ImageAssembly.Entry);

    [Replace]
    public static Assembly GetAssembly(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        return type.Assembly;
    }
}
