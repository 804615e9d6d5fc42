using System;
using System.Globalization;
using System.Reflection;

namespace Redline.Runtime;

/// <summary>A method as a stack trace knows it, which is by name alone.</summary>
internal sealed class TracedMethod(Place place) : MethodBase
{
    public Place Place { get; } = place;

    public override string Name => Place.Name;

    public override Type? DeclaringType => Place.Type.Length == 0 ? null : new TracedType(Place);

    public override Type? ReflectedType => DeclaringType;

    public override MemberTypes MemberType => Name is ".ctor" or ".cctor" ? MemberTypes.Constructor : MemberTypes.Method;

    public override MethodAttributes Attributes => throw Unknown();

    public override RuntimeMethodHandle MethodHandle => throw Unknown();

    public override string ToString() => Name;

    public override MethodImplAttributes GetMethodImplementationFlags() => throw Unknown();

    public override ParameterInfo[] GetParameters() => throw Unknown();

    public override object? Invoke(object? obj, BindingFlags invokeAttr, Binder? binder, object?[]? parameters, CultureInfo? culture) =>
        throw Unknown();

    public override object[] GetCustomAttributes(bool inherit) => throw Unknown();

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => throw Unknown();

    public override bool IsDefined(Type attributeType, bool inherit) => throw Unknown();

    public static Exception Unknown() => new PlatformNotSupportedException("A stack frame knows only the names of its method and type.");
}
