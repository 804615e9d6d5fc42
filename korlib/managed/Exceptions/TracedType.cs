using System;
using System.Globalization;
using System.Reflection;
using static Redline.Runtime.TracedMembers;

namespace Redline.Runtime;

/// <summary>The type of a <see cref="TracedMethod"/>, where the image has only its name.</summary>
internal sealed class TracedType(Place place) : Type
{
    public override string FullName { get; } = place.Type;

    public override string Name => FullName[(Math.Max(FullName.LastIndexOf('+'), Namespace?.Length ?? -1) + 1)..];

    public override string? Namespace => NamespaceOf(FullName);

    public override Type UnderlyingSystemType => this;

    public override Assembly Assembly => throw Unknown();

    public override string AssemblyQualifiedName => throw Unknown();

    public override Type BaseType => throw Unknown();

    public override Guid GUID => throw Unknown();

    public override Module Module => throw Unknown();

    public static string? NamespaceOf(string fullName) =>
        fullName.AsSpan(0, fullName.IndexOf('+') is >= 0 and int nested ? nested : fullName.Length).LastIndexOf('.') is >= 0 and int end ? fullName[..end] : null;

    public override string ToString() => FullName;

    public override bool Equals(Type? other) => other?.FullName == FullName;

    public override int GetHashCode() => FullName.GetHashCode();

    public override Type? GetElementType() => null;

    public override bool HasElementTypeImpl() => false;

    public override bool IsArrayImpl() => false;

    public override bool IsByRefImpl() => false;

    public override bool IsPointerImpl() => false;

    public override bool IsCOMObjectImpl() => false;

    public override bool IsAssignableFrom(Type? type) => Equals(type);
    public override bool IsPrimitiveImpl() => throw Unknown();

    public override TypeAttributes GetAttributeFlagsImpl() => throw Unknown();

    public override object[] GetCustomAttributes(bool inherit) => throw Unknown();

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => throw Unknown();

    public override bool IsDefined(Type attributeType, bool inherit) => throw Unknown();

    public override Type GetInterface(string name, bool ignoreCase) => throw Unknown();

    public override Type[] GetInterfaces() => throw Unknown();

    public override Type GetNestedType(string name, BindingFlags flags) => throw Unknown();

    public override Type[] GetNestedTypes(BindingFlags flags) => throw Unknown();

    public override MemberInfo[] GetMembers(BindingFlags flags) => throw Unknown();

    public override ConstructorInfo[] GetConstructors(BindingFlags flags) => throw Unknown();

    public override EventInfo GetEvent(string name, BindingFlags flags) => throw Unknown();

    public override EventInfo[] GetEvents(BindingFlags flags) => throw Unknown();

    public override FieldInfo GetField(string name, BindingFlags flags) => throw Unknown();

    public override FieldInfo[] GetFields(BindingFlags flags) => throw Unknown();

    public override MethodInfo[] GetMethods(BindingFlags flags) => throw Unknown();

    public override PropertyInfo[] GetProperties(BindingFlags flags) => throw Unknown();

    public override ConstructorInfo GetConstructorImpl(
        BindingFlags flags, Binder? binder, CallingConventions convention, Type[] types, ParameterModifier[]? modifiers) => throw Unknown();

    public override MethodInfo GetMethodImpl(
        string name, BindingFlags flags, Binder? binder, CallingConventions convention, Type[]? types, ParameterModifier[]? modifiers) =>
        throw Unknown();

    public override PropertyInfo GetPropertyImpl(
        string name, BindingFlags flags, Binder? binder, Type? returnType, Type[]? types, ParameterModifier[]? modifiers) => throw Unknown();

    public override object InvokeMember(
        string name, BindingFlags flags, Binder? binder, object? target, object?[]? arguments, ParameterModifier[]? modifiers,
        CultureInfo? culture, string[]? namedParameters) => throw Unknown();
}
