using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>A method as a stack trace knows it, which is by name.</summary>
/// <remarks>It looks itself up by reflection for anything more, so only a program that asks pays for that.</remarks>
internal sealed unsafe class TracedMethod(Place place) : MethodBase
{
    public Place Place { get; } = place;

    public override string Name => Place.Name;

    public override Type? DeclaringType => Place.Type.Length == 0 ? null : FindType() ?? new TracedType(Place);

    public override Type? ReflectedType => DeclaringType;

    public override MemberTypes MemberType => Name is ".ctor" or ".cctor" ? MemberTypes.Constructor : MemberTypes.Method;

    public override MethodAttributes Attributes => Reflected.Attributes;

    public override RuntimeMethodHandle MethodHandle => Reflected.MethodHandle;

    public override string ToString() => Name;

    public override MethodImplAttributes GetMethodImplementationFlags() => Reflected.GetMethodImplementationFlags();

    public override ParameterInfo[] GetParameters() => Reflected.GetParameters();

    public override object? Invoke(object? obj, BindingFlags invokeAttr, Binder? binder, object?[]? parameters, CultureInfo? culture) =>
        Reflected.Invoke(obj, invokeAttr, binder, parameters, culture);

    public override object[] GetCustomAttributes(bool inherit) => Reflected.GetCustomAttributes(inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Reflected.GetCustomAttributes(attributeType, inherit);

    public override bool IsDefined(Type attributeType, bool inherit) => Reflected.IsDefined(attributeType, inherit);

    public override bool Equals(object? obj) => obj is TracedMethod other && other.Place.ToString(withFile: false) == Place.ToString(withFile: false);

    public override int GetHashCode() => Name.GetHashCode();

    public static Exception Unknown() => new PlatformNotSupportedException("Only the names of this stack frame's method and type are in the image.");

    private MethodBase Reflected
    {
        get
        {
            const BindingFlags Declared =
                BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
            foreach (MethodBase overload in FindType()?.GetMember(Name, MemberType, Declared) ?? [])
            {
                string parameters = string.Join(", ", Array.ConvertAll(overload.GetParameters(), p => p.ParameterType.Name + " " + p.Name));
                if (Place.ToString(withFile: false).Contains("(" + parameters + ")", StringComparison.Ordinal))
                {
                    return overload;
                }
            }

            throw Unknown();
        }
    }

    private Type? FindType()
    {
        string name = Place.Type, assembly = Place.Assembly + ",";
        foreach (nint descriptor in Descriptors.All().Span)
        {
            ImageType type = ImageType.Of((MethodTable*)descriptor);
            if (type.IsTypeDefinition && type.FullName == name && type.Assembly.FullName!.StartsWith(assembly, StringComparison.Ordinal))
            {
                return type;
            }
        }

        return null;
    }
}
