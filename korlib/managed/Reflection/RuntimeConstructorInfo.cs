using System;
using System.Diagnostics;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[ReplacesType("System.Reflection.RuntimeConstructorInfo")]
internal sealed unsafe class ImageConstructor(MethodRecord* record, ImageType reflected) : ConstructorInfo, IImageMember
{
    private readonly MethodRecord* _record = record;
    private readonly ImageType _reflected = reflected;
    private ParameterInfo[]? _parameters;

    public override string Name => IsStatic ? ".cctor" : ".ctor";

    public override Type DeclaringType => ImageType.Of(_record->Owner);

    public override MethodAttributes Attributes => _record->Flags;

    public override MethodImplAttributes GetMethodImplementationFlags() => _record->ImplementationFlags;

    public override CallingConventions CallingConvention => Members.CallingConvention(_record);

    public override RuntimeMethodHandle MethodHandle => MemberHandle.Of(_record);

    public override bool ContainsGenericParameters => DeclaringType.ContainsGenericParameters;

    public override ReadOnlySpan<ParameterInfo> GetParametersAsSpan() => _parameters ??= ImageParameter.ListOf(_record, this);

    public override ParameterInfo[] GetParameters() => GetParametersAsSpan().ToArray();

    public override string ToString() => "Void " + Name + "(" + Members.Spell(GetParameterTypes()!) + ")";

    [StackTraceHidden]
    public override object Invoke(BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture) =>
        Invocation.Construct(this, _record, flags, binder, arguments, culture)!;

    [StackTraceHidden]
    public override object? Invoke(object? target, BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture)
    {
        if (!IsStatic)
        {
            return Invocation.Invoke(this, _record, target, flags, binder, arguments, culture);
        }

        RuntimeHelpers.RunClassConstructor(DeclaringType.TypeHandle);
        return null;
    }

    public override Type ReflectedType => _reflected;

    public override int MetadataToken => _record->Token;

    public override bool IsDefined(Type attributeType, bool inherit) => AttributeReader.IsDefined(this, attributeType, false);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeReader.Create(this, attributeType, false);

    void* IImageMember.Record => _record;

    AttributeList* IAttributed.List => _record->Attributes;
}
