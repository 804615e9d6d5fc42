using System;
using System.Globalization;
using System.Reflection;

namespace Redline.Runtime;

/// <summary>A <see cref="TracedMethod"/> that is a constructor.</summary>
internal sealed class TracedConstructor(TracedMethod method) : ConstructorInfo, ITraced
{
    public Place Place => method.Place;
    public override string Name => method.Name;
    public override Type? DeclaringType => method.DeclaringType;
    public override Type? ReflectedType => method.ReflectedType;
    public override MethodAttributes Attributes => method.Attributes;
    public override RuntimeMethodHandle MethodHandle => method.MethodHandle;
    public override string ToString() => method.ToString();
    public override bool Equals(object? other) => method.Equals(other);
    public override int GetHashCode() => method.GetHashCode();
    public override MethodImplAttributes GetMethodImplementationFlags() => method.GetMethodImplementationFlags();
    public override ParameterInfo[] GetParameters() => method.GetParameters();
    public override object[] GetCustomAttributes(bool inherit) => method.GetCustomAttributes(inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => method.GetCustomAttributes(attributeType, inherit);
    public override bool IsDefined(Type attributeType, bool inherit) => method.IsDefined(attributeType, inherit);

    public override object Invoke(BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture) =>
        Invoke(null, flags, binder, arguments, culture);

    public override object Invoke(object? target, BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture) =>
        method.Invoke(target, flags, binder, arguments, culture);
}
