using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

internal sealed unsafe partial class ImageType
{
    public override bool IsGenericType => Descriptor->HasInstantiation;

    public override bool IsGenericTypeDefinition => Descriptor->IsGenericTypeDefinition;

    public override bool IsConstructedGenericType => Descriptor->IsConstructedGenericType;

    public override bool IsGenericParameter => Descriptors.IsParameter(Descriptor);

    public bool IsNullableOfT => Descriptor->IsNullable;

    public override bool ContainsGenericParameters
    {
        get
        {
            foreach (nint argument in Descriptors.Arguments(Descriptor).Span)
            {
                if (Of((MethodTable*)argument).ContainsGenericParameters)
                {
                    return true;
                }
            }

            return HasElementTypeImpl() ? Of(Descriptors.Element(Descriptor)).ContainsGenericParameters : IsGenericParameter;
        }
    }

    public override int GenericParameterPosition => IsGenericParameter
        ? Descriptors.Arguments(Descriptors.Declaring(Descriptor)).Span.IndexOf((nint)Descriptor)
        : throw new InvalidOperationException(SR.Arg_NotGenericParameter);

    public override Type GetGenericTypeDefinition() =>
        IsGenericType ? Of(Descriptors.Definition(Descriptor)) : throw new InvalidOperationException(SR.InvalidOperation_NotGenericType);

    public override Type[] GetGenericArguments() =>
        HasElementTypeImpl() ? Of(Descriptors.Element(Descriptor)).GetGenericArguments() : ToTypes(Descriptors.Arguments(Descriptor));

    public override Type MakeGenericType(params Type[] typeArguments)
    {
        ArgumentNullException.ThrowIfNull(typeArguments);
        if (!IsGenericTypeDefinition)
        {
            throw new InvalidOperationException(SR.Format(SR.Arg_NotGenericTypeDefinition, this));
        }

        if (typeArguments.Length != Descriptors.Arguments(Descriptor).Length)
        {
            throw new ArgumentException(SR.Argument_GenericArgsCount, nameof(typeArguments));
        }

        nint* arguments = stackalloc nint[typeArguments.Length];
        for (int i = 0; i < typeArguments.Length; i++)
        {
            arguments[i] = (typeArguments[i] ?? throw new ArgumentNullException()).TypeHandle.Value;
        }

        return OfNullable(Descriptors.Instantiation(Descriptor, new(arguments, typeArguments.Length))) ??
            throw Unsupported.AbsentType(FullName + "[" + string.Join(",", (object[])typeArguments) + "]");
    }

    private static Type[] ToTypes(KernelSlice<nint> descriptors)
    {
        Type[] types = descriptors.Length == 0 ? [] : new Type[descriptors.Length];
        for (int i = 0; i < types.Length; i++)
        {
            types[i] = Of((MethodTable*)descriptors.Data[i]);
        }

        return types;
    }
}
