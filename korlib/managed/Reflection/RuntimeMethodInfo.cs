using System;
using System.Diagnostics;
using System.Globalization;
using System.Reflection;

namespace Redline.Runtime;

[ReplacesType("System.Reflection.RuntimeMethodInfo")]
internal sealed unsafe class ImageMethod(MethodRecord* record, ImageType reflected) : MethodInfo, IImageMember
{
    private readonly MethodRecord* _record = record;
    private readonly ImageType _reflected = reflected;
    private string? _name;
    private ParameterInfo[]? _parameters;

    public MethodRecord* Record => _record;

    public static MethodBase Of(MethodRecord* record) => Members.IsConstructor(record)
        ? new ImageConstructor(record, ImageType.Of(record->Owner))
        : new ImageMethod(record, ImageType.Of(record->Owner));

    public override string Name => _name ??= _record->Name.ToString();

    public override Type DeclaringType => ImageType.Of(_record->Owner);

    public override MethodAttributes Attributes => _record->Flags;

    public override MethodImplAttributes GetMethodImplementationFlags() => _record->ImplementationFlags;

    public override CallingConventions CallingConvention => Members.CallingConvention(_record);

    public override RuntimeMethodHandle MethodHandle => MemberHandle.Of(_record);

    public override Type ReturnType => Members.Loaded(_record->ResultType, this);

    public override ParameterInfo ReturnParameter => new ImageParameter(_record->Parameters.Data, this, -1);

    public override ICustomAttributeProvider ReturnTypeCustomAttributes => ReturnParameter;

    public override ReadOnlySpan<ParameterInfo> GetParametersAsSpan() => _parameters ??= ImageParameter.ListOf(_record, this);

    public override ParameterInfo[] GetParameters() => GetParametersAsSpan().ToArray();

    public override string ToString() =>
        ReturnType.FormatTypeName() + " " + Name +
        (IsGenericMethod ? "[" + string.Join(",", Array.ConvertAll(GetGenericArguments(), type => type.Name)) + "]" : "") +
        "(" + Members.Spell(GetParameterTypes()!) + ")";

    [StackTraceHidden]
    public override object? Invoke(object? target, BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture) =>
        Invocation.Invoke(this, _record, target, flags, binder, arguments, culture);

    public override Delegate CreateDelegate(Type delegateType) => Delegate.CreateDelegate(delegateType, this);

    public override Delegate CreateDelegate(Type delegateType, object? target) => Delegate.CreateDelegate(delegateType, target, this);

    /// <summary>The method that this one overrides, or null.</summary>
    public ImageMethod? GetParentDefinition()
    {
        for (Type? type = DeclaringType.BaseType; type is ImageType ancestor && Members.IsOverride(_record); type = type.BaseType)
        {
            foreach (nint candidate in ancestor.MemberRecord->Methods.Span)
            {
                if (Members.Overrides(_record, (MethodRecord*)candidate))
                {
                    return new((MethodRecord*)candidate, ancestor);
                }
            }
        }

        return null;
    }

    public override MethodInfo GetBaseDefinition() =>
        GetParentDefinition()?.GetBaseDefinition() ?? (IsVirtual ? new ImageMethod(_record, ImageType.Of(_record->Owner)) : this);

    public override bool IsGenericMethod => _record->Arguments.Length > 0;

    public override bool IsGenericMethodDefinition => IsGenericMethod && _record->Generic == null;

    public override bool ContainsGenericParameters => IsGenericMethodDefinition || DeclaringType.ContainsGenericParameters;

    public override Type[] GetGenericArguments() => ImageType.ToTypes(_record->Arguments.Span);

    public override MethodInfo GetGenericMethodDefinition() =>
        !IsGenericMethod ? throw new InvalidOperationException()
        : IsGenericMethodDefinition ? this
        : new ImageMethod(_record->Generic, _reflected);

    public override MethodInfo MakeGenericMethod(params Type[] typeArguments)
    {
        ArgumentNullException.ThrowIfNull(typeArguments, "methodInstantiation");
        if (!IsGenericMethodDefinition)
        {
            throw new InvalidOperationException(SR.Format(SR.Arg_NotGenericMethodDefinition, this));
        }

        if (typeArguments.Length != _record->Arguments.Length)
        {
            throw new ArgumentException(SR.Format(SR.Argument_NotEnoughGenArguments, typeArguments.Length, _record->Arguments.Length));
        }

        nint[] wanted = ImageType.ToDescriptors(typeArguments);
        foreach (nint instance in _record->Instances.Span)
        {
            if (((MethodRecord*)instance)->Arguments.Span.SequenceEqual(wanted))
            {
                return new ImageMethod((MethodRecord*)instance, _reflected);
            }
        }

        throw ImageType.Violation(GetGenericArguments(), typeArguments, this) ?? (Exception)Unsupported.AbsentInstance(this, typeArguments);
    }

    public override Type ReflectedType => _reflected;

    public override int MetadataToken => _record->Token;

    public override bool IsDefined(Type attributeType, bool inherit) => AttributeReader.IsDefined(this, attributeType, inherit);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeReader.Create(this, attributeType, inherit);

    void* IImageMember.Record => _record;

    AttributeList* IAttributed.List => _record->Attributes;

    IAttributed? IAttributed.Inherited => GetParentDefinition();
}
