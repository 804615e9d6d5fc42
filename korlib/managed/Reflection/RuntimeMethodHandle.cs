using System;

namespace Redline.Runtime;

[Replaces("System.RuntimeMethodHandle")]
internal static unsafe class RuntimeMethodHandleReplacements
{
    [Replace("get_Value")]
    public static nint Value(ref RuntimeMethodHandle self) => MemberHandle.Record(self.m_value);

    [Replace]
    public static RuntimeMethodHandle FromIntPtr(nint value) => MemberHandle.Of((MethodRecord*)value);

    /// <summary>What a handle holds does not truly have this interface.</summary>
    [Replace]
    public static IRuntimeMethodInfo GetMethodInfo(ref RuntimeMethodHandle self) => throw Unsupported.Feature("This use of a RuntimeMethodHandle");

    [Replace]
    public static nint GetFunctionPointer(ref RuntimeMethodHandle self)
    {
        var method = (MethodRecord*)MemberHandle.Valid(self.Value);
        Invocation.CheckCallable(ImageMethod.Of(method), method);
        return method->Owner->IsValueType ? method->Code : method->Entry;
    }
}
