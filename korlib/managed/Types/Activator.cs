using System;
using System.Reflection;

namespace Redline.Runtime;

[Replaces("System.Activator")]
internal static unsafe class ActivatorReplacements
{
    [Replace]
    public static T CreateInstance<T>()
    {
        if (!Intrinsics.CanConstruct(typeof(T)))
        {
            throw ImageType.Of(Intrinsics.Descriptor(typeof(T))).NoConstructor();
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
}
