using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Redline.Runtime;

// An image has no member metadata. Each question about it throws, since an empty answer would be wrong.
internal sealed partial class ImageType
{
    public override Module Module => throw Unsupported.Reflection("Type.Module");

    public override Guid GUID => throw Unsupported.Reflection("Type.GUID");

    public override int MetadataToken => throw Unsupported.Reflection("Type.MetadataToken");

    public override Type[] GetGenericParameterConstraints() => throw Unsupported.Reflection("Type.GetGenericParameterConstraints");

    public override ConstructorInfo? GetConstructorImpl(
        BindingFlags flags, Binder? binder, CallingConventions convention, Type[] types, ParameterModifier[]? modifiers) =>
        throw Unsupported.Reflection("Type.GetConstructor");

    public override ConstructorInfo[] GetConstructors(BindingFlags flags) => throw Unsupported.Reflection("Type.GetConstructors");

    public override EventInfo? GetEvent(string name, BindingFlags flags) => throw Unsupported.Reflection("Type.GetEvent");

    public override EventInfo[] GetEvents(BindingFlags flags) => throw Unsupported.Reflection("Type.GetEvents");

    public override FieldInfo? GetField(string name, BindingFlags flags) => throw Unsupported.Reflection("Type.GetField");

    public override FieldInfo[] GetFields(BindingFlags flags) => throw Unsupported.Reflection("Type.GetFields");

    public override MemberInfo[] GetMember(string name, MemberTypes types, BindingFlags flags) =>
        throw Unsupported.Reflection("Type.GetMember");

    public override MemberInfo[] GetMembers(BindingFlags flags) => throw Unsupported.Reflection("Type.GetMembers");

    public override MethodInfo? GetMethodImpl(
        string name, BindingFlags flags, Binder? binder, CallingConventions convention, Type[]? types, ParameterModifier[]? modifiers) =>
        throw Unsupported.Reflection("Type.GetMethod");

    public override MethodInfo[] GetMethods(BindingFlags flags) => throw Unsupported.Reflection("Type.GetMethods");

    public override Type? GetNestedType(string name, BindingFlags flags) => throw Unsupported.Reflection("Type.GetNestedType");

    public override Type[] GetNestedTypes(BindingFlags flags) => throw Unsupported.Reflection("Type.GetNestedTypes");

    public override PropertyInfo? GetPropertyImpl(
        string name, BindingFlags flags, Binder? binder, Type? returnType, Type[]? types, ParameterModifier[]? modifiers) =>
        throw Unsupported.Reflection("Type.GetProperty");

    public override PropertyInfo[] GetProperties(BindingFlags flags) => throw Unsupported.Reflection("Type.GetProperties");

    public override object? InvokeMember(
        string name, BindingFlags flags, Binder? binder, object? target, object?[]? arguments, ParameterModifier[]? modifiers,
        CultureInfo? culture, string[]? names) =>
        throw Unsupported.Reflection("Type.InvokeMember");

    public override bool IsDefined(Type attributeType, bool inherit) =>
        attributeType == typeof(FlagsAttribute) ? HasFlagsAttribute : throw Unsupported.Reflection("Type.IsDefined");

    public override object[] GetCustomAttributes(bool inherit) => throw Unsupported.Reflection("Type.GetCustomAttributes");

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => GetCustomAttributes(inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => throw Unsupported.Reflection("Type.GetCustomAttributesData");
}
