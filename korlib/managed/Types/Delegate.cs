using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[Replaces("System.Delegate")]
internal static class DelegateReplacements
{
    [Replace]
    public static nint GetMulticastInvoke(Delegate self) => DelegateThunks.MulticastInvoker(self);

    /// <summary>Becomes a multicast delegate's _methodPtrAux, which need only differ from zero.</summary>
    [Replace]
    public static nint GetInvokeMethod(Delegate self) => 1;

    /// <summary>A method has one address, so delegates whose addresses differ have different methods.</summary>
    [Replace]
    public static bool InternalEqualMethodHandles(Delegate left, Delegate right) => false;
}

/// <summary>Code that the compiler makes for each delegate type.</summary>
internal static class DelegateThunks
{
    /// <summary>The code that runs the invocation list of a multicast delegate of this one's type.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint MulticastInvoker(Delegate d);
}
