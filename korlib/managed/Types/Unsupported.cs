using System;
using System.Reflection;

namespace Redline.Runtime;

/// <summary>The exceptions for what an image cannot do, or was built without.</summary>
internal static unsafe class Unsupported
{
    public static PlatformNotSupportedException Feature(string feature) => new(feature + " is not supported on Redline.");

    /// <param name="name">As Type.GetType takes it.</param>
    public static PlatformNotSupportedException AbsentType(string name) => Absent("The type '" + name + "' is", name);

    public static PlatformNotSupportedException AbsentType(ImageType type) => AbsentType(TypeNames.Loadable(type.Descriptor));

    public static PlatformNotSupportedException AbsentMembers(ImageType type) =>
        Absent("The members of '" + type + "' are", TypeNames.Loadable(type.Descriptor));

    public static PlatformNotSupportedException AbsentCode(MemberInfo member) => Absent(
        "The code of '" + member.DeclaringType + "." + member.Name + "' is",
        TypeNames.Loadable(((ImageType)member.DeclaringType!).Descriptor),
        ".GetMember(\"" + member.Name + "\")");

    public static PlatformNotSupportedException AbsentInstance(MethodInfo generic, Type[] arguments) => Absent(
        "The method '" + generic.DeclaringType + "." + generic.Name + "[" + string.Join(",", (object[])arguments) + "]' is",
        TypeNames.Loadable(((ImageType)generic.DeclaringType!).Descriptor),
        ".GetMethod(\"" + generic.Name + "\").MakeGenericMethod(" +
            string.Join(", ", Array.ConvertAll(arguments, type => Mention(TypeNames.Loadable(((ImageType)type).Descriptor)))) + ")");

    // The compiler resolves the literals that Type.GetType may be given, whether or not the call ever runs.
    private static PlatformNotSupportedException Absent(string subject, string type, string more = "") =>
        new(subject + " not in this Redline image. Add this line to any method of the program: " + Mention(type) + more + ";");

    private static string Mention(string type) => "Type.GetType(\"" + type + "\")";
}
