using System;

namespace Redline.Runtime;

/// <summary>The exceptions for what an image cannot do.</summary>
internal static class Unsupported
{
    public static PlatformNotSupportedException Reflection(string member) =>
        new(member + " is not supported: a Redline image holds no metadata for members, modules or attributes.");

    public static PlatformNotSupportedException AbsentType(string name) =>
        new("The type '" + name + "' is not in this Redline image, which has only the types that the program's code uses. " +
            "Name it in the code, with 'new' if objects of it are needed.");

    public static PlatformNotSupportedException Feature(string feature) => new(feature + " is not supported on Redline.");
}
