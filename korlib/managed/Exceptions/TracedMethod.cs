using System;
using System.Globalization;
using System.Reflection;
using static Redline.Runtime.TracedMembers;

namespace Redline.Runtime;

/// <summary>A method that is known only from a stack trace, and so only by name.</summary>
internal sealed class TracedMethod(Place place) : MethodInfo, ITraced
{
    public Place Place => place;

    public override string Name => place.Name;

    public override Type? DeclaringType => TypeAt(place);

    public override Type? ReflectedType => DeclaringType;

    public override string ToString() => Name;

    public override bool Equals(object? other) => AreSame(this, other);

    public override int GetHashCode() => Name.GetHashCode();

    public override Type ReturnType => throw Unknown();
    public override ICustomAttributeProvider ReturnTypeCustomAttributes => throw Unknown();
    public override MethodAttributes Attributes => throw Unknown();
    public override RuntimeMethodHandle MethodHandle => throw Unknown();
    public override MethodInfo GetBaseDefinition() => throw Unknown();
    public override MethodImplAttributes GetMethodImplementationFlags() => throw Unknown();
    public override ParameterInfo[] GetParameters() => throw Unknown();
    public override object[] GetCustomAttributes(bool inherit) => throw Unknown();
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => throw Unknown();
    public override bool IsDefined(Type attributeType, bool inherit) => throw Unknown();
    public override object Invoke(object? target, BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture) => throw Unknown();
}
