using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>What a RuntimeMethodHandle or RuntimeFieldHandle holds. The objects of ldtoken have the same one field.</summary>
internal sealed unsafe class MemberHandle(void* record)
{
    private readonly void* _record = record;

    public static RuntimeMethodHandle Of(MethodRecord* record) => new(Unsafe.As<IRuntimeMethodInfo>(new MemberHandle(record)));

    public static RuntimeFieldHandle Of(FieldRecord* record) => new(Unsafe.As<IRuntimeFieldInfo>(new MemberHandle(record)));

    /// <summary>The member's record, or zero for no handle.</summary>
    public static nint Record(object? handle)
    {
        Intrinsics.KeepMembers();
        return handle is null ? 0 : (nint)Unsafe.As<MemberHandle>(handle)._record;
    }

    public static void* Valid(nint record) => record != 0 ? (void*)record : throw new ArgumentException(SR.Argument_InvalidHandle);
}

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

[Replaces("System.Reflection.FieldInfo")]
internal static unsafe class FieldInfoReplacements
{
    [Replace]
    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle)
    {
        var field = (FieldRecord*)MemberHandle.Valid(handle.Value);
        return new ImageField(field, ImageType.Of(field->Owner));
    }

    [Replace]
    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle, RuntimeTypeHandle declaringType) => GetFieldFromHandle(handle);
}
