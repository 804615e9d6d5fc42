using System;
using System.Reflection;

namespace Redline.Runtime;

[Replaces("System.Reflection.MethodBase")]
internal static unsafe class MethodBaseReplacements
{
    [Replace]
    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle) => ImageMethod.Of((MethodRecord*)MemberHandle.Valid(handle.Value));

    [Replace]
    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle, RuntimeTypeHandle declaringType) => GetMethodFromHandle(handle);

    [Replace]
    public static MethodBody? GetMethodBody(MethodBase self) => throw Unsupported.Feature("MethodBase.GetMethodBody");

    [Replace("get_IsSecurityCritical")]
    public static bool IsSecurityCritical(MethodBase self) => true;

    [Replace("get_IsSecuritySafeCritical"), Replace("get_IsSecurityTransparent")]
    public static bool IsSecurityTransparent(MethodBase self) => false;
}
