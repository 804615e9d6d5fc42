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
    public static Assembly GetCallingAssembly()
    {
        // The first two frames are this method and the one that asks.
        Trace trace = Trace.OfCurrentThread();
        var name = new AssemblyName(trace[Math.Min(2, trace.Count - 1)].Place.Assembly);
        return ImageAssembly.Find(name) ?? throw ImageAssembly.NotFound(name);
    }

    [Replace]
    public static Assembly GetAssembly(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        return type.Assembly;
    }
}
