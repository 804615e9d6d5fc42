using System;
using System.Reflection;

namespace Redline.Runtime;

/// <summary>No delegate wraps native code, a dynamic method or another delegate.</summary>
[Replaces("System.MulticastDelegate")]
internal static class MulticastDelegateReplacements
{
    [Replace]
    public static bool IsUnmanagedFunctionPtr(MulticastDelegate self) => false;

    [Replace]
    public static bool InvocationListLogicallyNull(MulticastDelegate self) => self._invocationList is null;

    [Replace]
    public static MethodInfo GetMethodImpl(MulticastDelegate self) =>
        DelegateBinding.GetMethodImpl(self._invocationList is object[] list ? (Delegate)list[self._invocationCount - 1] : self);
}
