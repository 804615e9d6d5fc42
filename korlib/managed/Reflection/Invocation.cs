using System;
using System.Diagnostics;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Calls a method with arguments that are objects.</summary>
/// <remarks>The arguments are laid out in this frame, which the collector scans conservatively, so no array is allocated.</remarks>
[StackTraceHidden]
internal static unsafe class Invocation
{
    /// <summary>Calls a method, or a constructor on an object that exists.</summary>
    public static object? Invoke(
        MethodBase member, MethodRecord* method, object? target, BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture)
    {
        CheckCallable(member, method);
        if (!method->IsStatic && (target is null || RuntimeHelpers.GetMethodTable(target) != method->Owner))
        {
            CheckTarget(method->Owner, target);
        }

        return IsPlainAccessor(method, arguments)
            ? CallAccessor(method, target, flags, arguments)
            : Call(member, method, target, flags, binder, arguments, culture);
    }

    /// <summary>Whether a call is like those of a class's getter or setter, which serializers make most: it has nothing to lay out or convert.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool IsPlainAccessor(MethodRecord* method, object?[]? arguments) =>
        !method->IsStatic && !method->Owner->IsValueType && method->ParameterCount == (arguments?.Length ?? 0) &&
        !method->ResultType->IsByRefLike && Values.Size(method->ResultType) <= sizeof(Int128) &&
        (method->ParameterCount == 0 ||
            method->ParameterCount == 1 && arguments![0] is { } value and not Missing && RuntimeHelpers.GetMethodTable(value) == method->ParameterType(0));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static object? CallAccessor(MethodRecord* method, object? target, BindingFlags flags, object?[]? arguments)
    {
        object? argument = method->ParameterCount == 0 ? null : arguments![0];
        nint* addresses = stackalloc nint[2];
        addresses[0] = (nint)Unsafe.AsPointer(ref target);
        addresses[1] = argument is not null && RuntimeHelpers.GetMethodTable(argument)->IsValueType
            ? (nint)Unsafe.AsPointer(ref RuntimeHelpers.GetRawData(argument))
            : (nint)Unsafe.AsPointer(ref argument);
        Int128 result = 0;
        Run(method, flags, addresses, (byte*)&result);
        return Values.Read(method->ResultType, ref *(byte*)&result);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Run(MethodRecord* method, BindingFlags flags, nint* addresses, byte* result)
    {
        try
        {
            method->Invoker(method->Code, addresses, result);
        }
        catch (Exception e) when ((flags & BindingFlags.DoNotWrapExceptions) == 0)
        {
            throw new TargetInvocationException(e);
        }
    }

    public static object? Construct(
        MethodBase member, MethodRecord* method, BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture)
    {
        if (method->Invoker == null)
        {
            CheckConstructible(ImageType.Of(method->Owner));
        }

        CheckCallable(member, method);
        object instance = Allocation.New(method->Owner);
        _ = IsPlainAccessor(method, arguments)
            ? CallAccessor(method, instance, flags, arguments)
            : Call(member, method, instance, flags, binder, arguments, culture);
        return method->Owner->IsNullable ? Values.Read(method->Owner, ref RuntimeHelpers.GetRawData(instance)) : instance;
    }

    private static void CheckConstructible(ImageType type)
    {
        if (type.IsAbstract)
        {
            throw new MemberAccessException(SR.Format(SR.Acc_CreateAbstEx, type));
        }

        if (type == typeof(string) || type.IsDelegate())
        {
            throw Unsupported.Feature("Calling the constructor of a string or a delegate by reflection");
        }
    }

    public static void CheckCallable(MethodBase member, MethodRecord* method)
    {
        Intrinsics.KeepInvocation();
        if (method->Invoker == null)
        {
            throw member.ContainsGenericParameters ? new InvalidOperationException(SR.Arg_UnboundGenParam) : Unsupported.AbsentCode(member);
        }
    }

    private static void CheckTarget(MethodTable* owner, object? target)
    {
        if (target is null)
        {
            throw new TargetException(SR.RFLCT_Targ_StatMethReqTarg);
        }

        if (!Descriptors.AcceptsBoxed(owner, RuntimeHelpers.GetMethodTable(target)))
        {
            throw new TargetException(SR.Format(SR.RFLCT_Targ_ITargMismatch_WithType, ImageType.Of(owner), target.GetType()));
        }
    }

    private static object? Call(
        MethodBase member, MethodRecord* method, object? target, BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture)
    {
        int count = method->ParameterCount;
        if (count != (arguments?.Length ?? 0))
        {
            throw new TargetParameterCountException(SR.Arg_ParmCnt);
        }

        if (method->ResultType->IsByRefLike && SpanArguments.IsConversion(method))
        {
            return arguments![0];
        }

        // The addresses come first. Then each argument has a cell, for the address that a byref passes, and its value.
        int size = (count + 2) * sizeof(nint) + SizeOfCell(method->Owner) + SizeOfCell(method->ResultType);
        for (int i = 0; i < count; i++)
        {
            MethodTable* type = method->ParameterType(i);
            size += sizeof(nint) + (type->IsByRefLike && SpanArguments.IsSpan(type) ? Values.Size(type) : SizeOfCell(Referent(type)));
        }

        nint* addresses = stackalloc nint[size / sizeof(nint)];
        byte* free = (byte*)(addresses + count + 1);
        addresses[0] = (nint)free;
        PlaceTarget(method->Owner, method->IsStatic ? null : target, (nint*)free);
        free += sizeof(nint) + Values.Size(method->Owner);

        bool hasByRefs = false;
        for (int i = 0; i < count; i++)
        {
            MethodTable* declared = method->ParameterType(i), type = Referent(declared);
            if (arguments![i] is Missing)
            {
                arguments[i] = MethodBase.HandleTypeMissing(member.GetParametersAsSpan()[i], ImageType.Of(type).AsRuntimeType());
            }

            byte* value = free + sizeof(nint);
            if (type->IsByRefLike)
            {
                SpanArguments.Write(type, arguments[i], value);
            }
            else
            {
                Values.Write(type, Values.Coerce(type, arguments[i], binder, culture), ref *value);
            }

            *(byte**)free = value;
            addresses[i + 1] = (nint)(declared == type ? value : free);
            hasByRefs |= declared != type;
            free = value + Values.Size(type);
        }

        Run(method, flags, method->IsStatic ? addresses + 1 : addresses, free);

        for (int i = 0; hasByRefs && i < count; i++)
        {
            if (Values.IsByRef(method->ParameterType(i)))
            {
                arguments![i] = Values.Read(method->ParameterType(i), ref *(byte*)addresses[i + 1]);
            }
        }

        return Values.Read(method->ResultType, ref *free);
    }

    /// <summary>Fills the cell of <c>this</c>. A Nullable's box holds only its value, so the whole is rebuilt after the cell.</summary>
    private static void PlaceTarget(MethodTable* owner, object? target, nint* cell)
    {
        if (target is null || !owner->IsValueType)
        {
            Unsafe.As<nint, object?>(ref *cell) = target;
        }
        else if (RuntimeHelpers.GetMethodTable(target) == owner)
        {
            *cell = (nint)Unsafe.AsPointer(ref RuntimeHelpers.GetRawData(target));
        }
        else
        {
            *cell = (nint)(cell + 1);
            Values.Write(owner, target, ref *(byte*)(cell + 1));
        }
    }

    private static MethodTable* Referent(MethodTable* type) => Values.IsByRef(type) ? Descriptors.Element(type) : type;

    private static int SizeOfCell(MethodTable* type) =>
        type->IsByRefLike ? throw new NotSupportedException(SR.NotSupported_ByRefLike) : Values.Size(type);
}
