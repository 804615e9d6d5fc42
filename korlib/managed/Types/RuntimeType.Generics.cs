using System;
using System.Reflection;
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

    public override Type GetGenericTypeDefinition() =>
        IsGenericType ? Of(Descriptors.Definition(Descriptor)) : throw new InvalidOperationException(SR.InvalidOperation_NotGenericType);

    public override Type[] GetGenericArguments() =>
        HasElementTypeImpl() ? Of(Descriptors.Element(Descriptor)).GetGenericArguments()
        : IsFunctionPointer ? []
        : ToTypes(Descriptors.Arguments(Descriptor).Span);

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

        fixed (nint* arguments = ToDescriptors(typeArguments))
        {
            return OfNullable(Descriptors.Instantiation(Descriptor, new(arguments, typeArguments.Length))) ??
                throw Violation(GetGenericArguments(), typeArguments, this) ??
                    (Exception)Unsupported.AbsentType(TypeNames.Loadable(Descriptor, new KernelSlice<nint>(arguments, typeArguments.Length)));
        }
    }

    public static nint[] ToDescriptors(Type[] types) => Array.ConvertAll(types, type => (type ?? throw new ArgumentNullException()).TypeHandle.Value);

    public static Type[] ToTypes(ReadOnlySpan<nint> descriptors)
    {
        Type[] types = descriptors.Length == 0 ? [] : new Type[descriptors.Length];
        for (int i = 0; i < types.Length; i++)
        {
            types[i] = OfNullable((MethodTable*)descriptors[i]) ?? throw new TypeLoadException("One of the types could not be loaded.");
        }

        return types;
    }
}
