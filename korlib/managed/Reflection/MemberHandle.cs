using System;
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
