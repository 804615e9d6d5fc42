using System;

namespace Redline.Runtime;

/// <summary>Every way into Reflection.Emit starts with this check. As it plainly throws, what follows it stays out of the image.</summary>
[Replaces("System.Reflection.Emit.AssemblyBuilder")]
internal static class AssemblyBuilderReplacements
{
    [Replace]
    public static void EnsureDynamicCodeSupported() => throw new PlatformNotSupportedException(SR.PlatformNotSupported_ReflectionEmit);
}
