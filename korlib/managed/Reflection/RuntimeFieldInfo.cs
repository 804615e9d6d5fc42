using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[ReplacesType("System.Reflection.RuntimeFieldInfo")]
internal sealed unsafe class ImageField(FieldRecord* record, ImageType reflected) : FieldInfo, IImageMember
{
    private readonly FieldRecord* _record = record;
    private readonly ImageType _reflected = reflected;
    private string? _name;

    public override string Name => _name ??= _record->Name.ToString();

    public override Type DeclaringType => ImageType.Of(_record->Owner);

    public override FieldAttributes Attributes => _record->Flags;

    public override Type FieldType => Members.Loaded(_record->Type, this);

    public override RuntimeFieldHandle FieldHandle => MemberHandle.Of(_record);

    public override string ToString() => FieldType.FormatTypeName() + " " + Name;

    public override Type[] GetRequiredCustomModifiers() => Members.Modifiers(_record->Modifiers, required: true, this);

    public override Type[] GetOptionalCustomModifiers() => Members.Modifiers(_record->Modifiers, required: false, this);

    public override object? GetRawConstantValue() => IsLiteral ? Values.ToObject(_record->Constant.Data) : throw new InvalidOperationException();

    public override object? GetValue(object? target) =>
        IsLiteral ? Values.ToObject(_record->Constant.Data, FieldType) : Values.Read(_record->Type, ref Locate(target));

    public override void SetValue(object? target, object? value, BindingFlags flags, Binder? binder, CultureInfo? culture)
    {
        if (IsLiteral)
        {
            throw new FieldAccessException(SR.Acc_ReadOnly);
        }

        ref byte variable = ref Locate(target);
        if (IsStatic && IsInitOnly)
        {
            throw new FieldAccessException("Cannot set initonly static field '" + Name + "' after type '" + DeclaringType + "' is initialized.");
        }

        Values.Write(_record->Type, Values.Coerce(_record->Type, value, binder, culture), ref variable);
    }

    private ref byte Locate(object? target)
    {
        Intrinsics.KeepFieldAccess();
        if (IsStatic)
        {
            return ref LocateStatic();
        }

        if (target is null)
        {
            throw new TargetException(SR.RFLCT_Targ_StatFldReqTarg);
        }

        if (!Descriptors.Accepts(_record->Owner, RuntimeHelpers.GetMethodTable(target)))
        {
            throw new ArgumentException(SR.Format(SR.Arg_FieldDeclTarget, Name, DeclaringType, target.GetType()));
        }

        return ref Unsafe.Add(ref RuntimeHelpers.GetRawData(target), _record->Offset - (_record->Owner->IsValueType ? 0 : sizeof(nint)));
    }

    private ref byte LocateStatic()
    {
        if (_record->Storage == null && _record->ThreadOffset == null)
        {
            throw DeclaringType.ContainsGenericParameters ? new InvalidOperationException(SR.Arg_UnboundGenField) : Unsupported.AbsentCode(this);
        }

        if (_record->Initializer != null)
        {
            try
            {
                ClassInitialization.EnsureInitialized(_record->Initializer);
            }
            catch (TypeInitializationException e)
            {
                throw new TargetInvocationException(e);
            }
        }

        return ref *(_record->Storage != null ? _record->Storage : CurrentThread() + *_record->ThreadOffset);
    }

    [Kernel("abi.CurrentThread")]
    private static extern byte* CurrentThread();

    public override Type ReflectedType => _reflected;

    public override int MetadataToken => _record->Token;

    public override bool IsDefined(Type attributeType, bool inherit) => AttributeReader.IsDefined(this, attributeType, false);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeReader.Create(this, attributeType, false);

    void* IImageMember.Record => _record;

    AttributeList* IAttributed.List => _record->Attributes;

#pragma warning disable SYSLIB0050 // Serializers still ask for the attribute that this flag stands for.
    Attribute[] IAttributed.FromFlags() => IsNotSerialized ? [new NonSerializedAttribute()] : [];
}
