using System;
using System.Collections.Generic;
using System.Reflection;

namespace Redline.Runtime;

// A generic parameter. Its constraints are in the image if it is the program's own, or if the program can ask for them.
internal sealed unsafe partial class ImageType
{
    public override int GenericParameterPosition => Descriptors.Rank(AsParameter().Descriptor);

    public override bool IsGenericTypeParameter => GetCorElementType() == CorElementType.ELEMENT_TYPE_VAR;

    public override bool IsGenericMethodParameter => GetCorElementType() == CorElementType.ELEMENT_TYPE_MVAR;

    public override MethodBase? DeclaringMethod => AsParameter().IsGenericTypeParameter ? null : ImageMethod.Of(MemberRecord->DeclaringMethod);

    public override GenericParameterAttributes GenericParameterAttributes => AsParameter().IsGenericTypeParameter
        ? (GenericParameterAttributes)Descriptors.Attributes(Descriptor)
        : MembersOf(Descriptor)->ParameterFlags;

    private Type[] KnownConstraints => MembersOf(Descriptor) == null ? [] : ToTypes(MembersOf(Descriptor)->Constraints.Span);

    public override Type[] GetGenericParameterConstraints()
    {
        Intrinsics.KeepConstraints();
        return AsParameter().MemberRecord->HasConstraints ? KnownConstraints : throw Unsupported.AbsentCode(DeclaringMethod!);
    }

    /// <summary>The exception for the first argument that plainly breaks a constraint, or null.</summary>
    public static ArgumentException? Violation(Type[] parameters, Type[] arguments, MemberInfo generic)
    {
        for (int i = 0; i < arguments.Length; i++)
        {
            if (!arguments[i].ContainsGenericParameters && ((ImageType)parameters[i]).Refuses(arguments[i]))
            {
                return new(SR.Format(SR.Argument_GenConstraintViolation, i.ToString(), arguments[i], generic, parameters[i]));
            }
        }

        return null;
    }

    private bool Refuses(Type argument)
    {
        GenericParameterAttributes flags = GenericParameterAttributes;
        bool refuses = argument.IsValueType
            ? (flags & GenericParameterAttributes.ReferenceTypeConstraint) != 0
            : (flags & GenericParameterAttributes.NotNullableValueTypeConstraint) != 0;
        foreach (Type constraint in KnownConstraints)
        {
            refuses |= !constraint.ContainsGenericParameters && !constraint.IsAssignableFrom(argument);
        }

        return refuses;
    }

    private ImageType AsParameter() => IsGenericParameter ? this : throw new InvalidOperationException(SR.Arg_NotGenericParameter);

    private Type BaseOfParameter()
    {
        foreach (Type constraint in KnownConstraints)
        {
            if (!constraint.IsInterface && !constraint.IsGenericParameter)
            {
                return constraint;
            }
        }

        return typeof(object);
    }

    private Type[] InterfacesOfParameter()
    {
        List<Type> all = [];
        foreach (Type constraint in KnownConstraints)
        {
            foreach (Type implemented in (Type[])[constraint, .. constraint.GetInterfaces().AsSpan()])
            {
                if (implemented.IsInterface && !all.Contains(implemented))
                {
                    all.Add(implemented);
                }
            }
        }

        return all.ToArray();
    }
}
