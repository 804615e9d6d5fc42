using System;
using System.Reflection;

namespace Redline.Runtime;

[Replaces("System.Activator")]
internal static class ActivatorReplacements
{
    [Replace]
    public static T CreateInstance<T>()
    {
        if (!Intrinsics.CanConstruct(typeof(T)))
        {
            throw NoConstructor(typeof(T));
        }

        try
        {
            return Intrinsics.Construct<T>();
        }
        catch (Exception e)
        {
            throw new TargetInvocationException(e);
        }
    }

    public static MissingMethodException NoConstructor(Type type) => new(SR.Format(
        SR.Activator_CannotCreateInstance,
        type,
        type.IsInterface ? "Cannot create an instance of an interface."
        : type.IsAbstract ? "Cannot create an abstract class."
        : "No parameterless constructor defined."));
}
