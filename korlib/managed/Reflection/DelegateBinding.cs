using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Goes between delegates and the methods that reflection describes.</summary>
[Replaces("System.Delegate")]
internal static unsafe class DelegateBinding
{
    [Replace]
    public static Delegate? CreateDelegateInternal(RuntimeType type, RuntimeMethodInfo method, object? firstArgument, DelegateBindingFlags flags)
    {
        Delegate created = Delegate.InternalAlloc(type);
        return Bind(created, Unsafe.As<ImageMethod>(method), firstArgument, flags) ? created : null;
    }

    [Replace]
    public static MulticastDelegate InternalAlloc(RuntimeType type)
    {
        Intrinsics.KeepDelegates();
        ImageType image = ImageType.Of(type);
        return image.MemberRecord->Shuffle == 0
            ? throw Unsupported.AbsentType(image)
            : Unsafe.As<MulticastDelegate>(Allocation.NewObject(image.Descriptor));
    }

    [Replace]
    public static bool BindToMethodName(Delegate self, object? target, RuntimeType methodType, string method, DelegateBindingFlags flags)
    {
        BindingFlags search = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.FlattenHierarchy |
            ((flags & DelegateBindingFlags.StaticMethodOnly) != 0 ? BindingFlags.Static : BindingFlags.Instance) |
            ((flags & DelegateBindingFlags.CaselessMatching) != 0 ? BindingFlags.IgnoreCase : 0);
        return Array.Exists(Members.Methods<ImageMethod>(ImageType.Of(methodType), method, search), found => Bind(self, found, target, flags));
    }

    private static bool Bind(Delegate created, ImageMethod method, object? target, DelegateBindingFlags flags)
    {
        MethodRecord* callee = method.Record, invoke = InvokeOf(created).Record;
        int implicitThis = callee->IsStatic ? 0 : 1;
        int bound = callee->ParameterCount + implicitThis - invoke->ParameterCount;
        if (bound == 0 ? target is not null || (flags & DelegateBindingFlags.ClosedDelegateOnly) != 0
            : bound != 1 || (flags & DelegateBindingFlags.OpenDelegateOnly) != 0)
        {
            return false;
        }

        bool fits = !method.ContainsGenericParameters && Passes(callee->ResultType, invoke->ResultType);
        for (int i = 0; fits && i < invoke->ParameterCount; i++)
        {
            MethodTable* given = invoke->ParameterType(i);
            int index = i + bound - implicitThis;
            fits = index >= 0 ? Passes(given, callee->ParameterType(index))
                : callee->Owner->IsValueType ? Values.IsByRef(given) && Descriptors.Element(given) == callee->Owner
                : Passes(given, callee->Owner);
        }

        if (!fits || (bound == 1 && !CanClose(callee, target)))
        {
            return false;
        }

        Invocation.CheckCallable(method, callee);
        created._methodBase = method;
        if (bound == 1)
        {
            (created._target, created._methodPtr) = (target!, callee->OnObject);
        }
        else
        {
            nint shuffle = ((ImageType)created.GetType()).MemberRecord->Shuffle;
            (created._target, created._methodPtr, created._methodPtrAux) = (created, shuffle, callee->Code);
        }

        return true;
    }

    private static bool CanClose(MethodRecord* callee, object? target)
    {
        MethodTable* first = callee->IsStatic ? callee->ParameterType(0) : callee->Owner;
        return (!callee->IsStatic || IsReference(first)) && (target is null || Descriptors.Accepts(first, RuntimeHelpers.GetMethodTable(target)));
    }

    private static bool IsReference(MethodTable* type) => !type->IsValueType && !Descriptors.IsOutsideObjectModel(type);

    /// <summary>Whether a value of one type serves, unconverted, as another.</summary>
    private static bool Passes(MethodTable* from, MethodTable* to) =>
        from == to || (IsReference(from) && Descriptors.Accepts(to, from)) ||
        (from->IsPrimitive && to->IsPrimitive && Descriptors.UnderlyingKind(from) == Descriptors.UnderlyingKind(to));

    public static ImageMethod InvokeOf(Delegate instance) =>
        Members.Methods<ImageMethod>((ImageType)instance.GetType(), "Invoke", BindingFlags.Public | BindingFlags.Instance)[0];

    [Replace]
    public static object? DynamicInvokeImpl(Delegate self, object?[]? arguments)
    {
        Intrinsics.KeepDynamicInvoke();
        return InvokeOf(self).Invoke(self, arguments);
    }

    [Replace]
    public static MethodInfo GetMethodImpl(Delegate self)
    {
        Intrinsics.KeepDelegateTargets();
        return (MethodInfo)(self._methodBase ??= Find(self._methodPtrAux != 0 ? self._methodPtrAux : self._methodPtr));
    }

    private static MethodBase Find(nint code)
    {
        Intrinsics.KeepMembers();
        foreach (nint address in ImageAssembly.Entry.Record->AllMethods.Span)
        {
            if (((MethodRecord*)address)->Entry == code)
            {
                return ImageMethod.Of((MethodRecord*)address);
            }
        }

        throw Unsupported.Feature("Delegate.Method, for a virtual method of a library or a compiled expression,");
    }
}
