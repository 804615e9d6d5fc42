using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The target of a delegate, of any type, that hands its arguments to a handler as an array.</summary>
/// <remarks>The interpreter of expression trees makes its delegates this way.</remarks>
[StackTraceHidden]
internal sealed unsafe class SpreadHandler(MethodRecord* signature, Func<object?[], object?> handler)
{
    public static Delegate Create(Type delegateType, Func<object?[], object?> handler)
    {
        Intrinsics.KeepSpreaders();
        var type = (ImageType)delegateType;
        if (type.MemberRecord->Spreader == 0)
        {
            throw Unsupported.AbsentType(type);
        }

        var created = (Delegate)Allocation.NewObject(type.Descriptor);
        created._target = new SpreadHandler(DelegateBinding.InvokeOf(created).Record, handler);
        created._methodPtr = type.MemberRecord->Spreader;
        return created;
    }

    [Helper]
    public static void InvokeSpread(object target, byte** addresses, byte* result) => ((SpreadHandler)target).Invoke(addresses, result);

    private void Invoke(byte** addresses, byte* result)
    {
        object?[] arguments = signature->ParameterCount == 0 ? [] : new object?[signature->ParameterCount];
        for (int i = 0; i < arguments.Length; i++)
        {
            arguments[i] = Values.Read(signature->ParameterType(i), ref *addresses[i]);
        }

        try
        {
            object? value = handler(arguments);
            if (!Values.IsVoid(signature->ResultType))
            {
                Store(signature->ResultType, value, result);
            }
        }
        finally
        {
            for (int i = 0; i < arguments.Length; i++)
            {
                if (Values.IsByRef(signature->ParameterType(i)))
                {
                    Store(Descriptors.Element(signature->ParameterType(i)), arguments[i], *(byte**)addresses[i]);
                }
            }
        }
    }

    private static void Store(MethodTable* type, object? value, byte* to) =>
        Values.Write(type, Values.Coerce(type, value, null, null), ref *to);
}
