using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Stands for the method of a place in a stack trace.</summary>
internal interface ITraced
{
    Place Place { get; }
}

/// <summary>Leads from a place in a stack trace to reflection's objects, or else to stand-ins that know only their names.</summary>
internal static unsafe class TracedMembers
{
    public static MethodBase MethodAt(Place place)
    {
        Intrinsics.KeepMembers();
        if (FindType(place) is { HasMembers: true } type)
        {
            string line = place.ToString(withFile: false);
            foreach (nint record in type.MemberRecord->Methods.Span)
            {
                if (ImageMethod.Of((MethodRecord*)record) is { } method && method.Name == place.Name && HasParameters(line, method))
                {
                    return method;
                }
            }
        }

        var traced = new TracedMethod(place);
        return place.Name is ".ctor" or ".cctor" ? new TracedConstructor(traced) : traced;
    }

    public static Type? TypeAt(Place place) => place.Type.Length == 0 ? null : FindType(place) ?? (Type)new TracedType(place);

    public static bool AreSame(ITraced method, object? other) =>
        other is ITraced traced && traced.Place.ToString(withFile: false) == method.Place.ToString(withFile: false);

    public static Exception Unknown() => new PlatformNotSupportedException("Only the names of this stack frame's method and type are in the image.");

    private static bool HasParameters(string line, MethodBase method)
    {
        string[] parameters = Array.ConvertAll(method.GetParameters(), parameter => parameter.ParameterType.Name + " " + parameter.Name);
        return line.AsSpan().IndexOf("(" + string.Join(", ", parameters) + ")") >= 0;
    }

    private static ImageType? FindType(Place place)
    {
        string name = place.Type, assembly = place.Assembly + ",";
        foreach (nint descriptor in Descriptors.All().Span)
        {
            ImageType type = ImageType.Of((MethodTable*)descriptor);
            if (type.IsTypeDefinition && type.FullName == name && type.Assembly.FullName.AsSpan().StartsWith(assembly))
            {
                return type;
            }
        }

        return null;
    }
}
