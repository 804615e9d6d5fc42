using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

// Makes objects of a type that is known only at run time.
internal sealed unsafe partial class ImageType
{
    public object? Box(ref byte data)
    {
        if (IsByRefLike)
        {
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        }

        if (Descriptors.IsOutsideObjectModel(Descriptor) || IsGenericTypeDefinition || this == typeof(void))
        {
            throw new ArgumentException(SR.Arg_TypeNotSupported);
        }

        return IsActualValueType ? RuntimeHelpers.Box(Descriptor, ref data) : Unsafe.As<byte, object?>(ref data);
    }

    public object GetUninitializedObject()
    {
        Intrinsics.KeepConstructors();
        if (IsAbstract || ContainsGenericParameters)
        {
            throw new MemberAccessException(IsAbstract ? "Cannot create an abstract class." : SR.Format(SR.Acc_CreateGenericEx, this));
        }

        if (IsByRefLike)
        {
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        }

        if (Descriptor->HasComponentSize || Descriptors.IsOutsideObjectModel(Descriptor) || IsDelegate() || this == typeof(void))
        {
            throw new ArgumentException(this == typeof(string) ? "Uninitialized Strings cannot be created." : SR.Arg_TypeNotSupported);
        }

        return Allocation.New(Descriptors.Allocatable(IsNullableOfT ? Descriptors.Element(Descriptor) : Descriptor));
    }

    public object? CreateInstanceDefaultCtor(bool publicOnly, bool wrapExceptions)
    {
        if (ContainsGenericParameters)
        {
            throw new ArgumentException(SR.Format(SR.Acc_CreateGenericEx, this));
        }

        if (IsNullableOfT)
        {
            return null;
        }

        if (IsAbstract || Descriptor->HasComponentSize || Descriptors.IsOutsideObjectModel(Descriptor))
        {
            throw NoConstructor();
        }

        void* constructor = Descriptors.Constructor(Descriptors.Allocatable(Descriptor));
        if (constructor == null)
        {
            return IsActualValueType ? GetUninitializedObject() : throw NoConstructor();
        }

        if (publicOnly && !Descriptor->HasDefaultConstructor)
        {
            throw new MissingMethodException(SR.Format(SR.Arg_NoDefCTor, this));
        }

        object instance = GetUninitializedObject();
        try
        {
            if (IsActualValueType)
            {
                ((delegate*<ref byte, void>)constructor)(ref RuntimeHelpers.GetRawData(instance));
            }
            else
            {
                ((delegate*<object, void>)constructor)(instance);
            }
        }
        catch (Exception e) when (wrapExceptions)
        {
            throw new TargetInvocationException(e);
        }

        return instance;
    }

    public MissingMethodException NoConstructor() => new(SR.Format(
        SR.Activator_CannotCreateInstance,
        this,
        IsActualInterface ? "Cannot create an instance of an interface."
        : IsAbstract ? "Cannot create an abstract class."
        : this == typeof(string) ? "Uninitialized Strings cannot be created."
        : "No parameterless constructor defined."));
}
