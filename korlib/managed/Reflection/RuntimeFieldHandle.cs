using System;

namespace Redline.Runtime;

[Replaces("System.RuntimeFieldHandle")]
internal static unsafe class RuntimeFieldHandleReplacements
{
    [Replace("get_Value")]
    public static nint Value(ref RuntimeFieldHandle self) => MemberHandle.Record(self.m_ptr);

    [Replace]
    public static RuntimeFieldHandle FromIntPtr(nint value) => MemberHandle.Of((FieldRecord*)value);

    /// <summary>What a handle holds does not truly have this interface.</summary>
    [Replace]
    public static IRuntimeFieldInfo GetRuntimeFieldInfo(ref RuntimeFieldHandle self) => throw Unsupported.Feature("This use of a RuntimeFieldHandle");
}
