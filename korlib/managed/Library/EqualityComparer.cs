using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Chooses the default comparer's class at build time.</summary>
[Replaces("System.Collections.Generic.EqualityComparer`1")]
internal static class EqualityComparerReplacements<T>
{
    private static object? s_default;

    [Replace("get_Default")]
    public static EqualityComparer<T> Default() => Unsafe.As<EqualityComparer<T>>(s_default ??= Create());

    private static object Create()
    {
        if (typeof(T) == typeof(string))
        {
            return Intrinsics.Construct(typeof(StringEqualityComparer));
        }

        if (typeof(IEquatable<T>).IsAssignableFrom(typeof(T)))
        {
            return Intrinsics.Construct(Intrinsics.Instantiate(typeof(GenericEqualityComparer<>), typeof(T)));
        }

        if (typeof(T).IsGenericType && typeof(T).GetGenericTypeDefinition() == typeof(Nullable<>))
        {
            return Intrinsics.Construct(Intrinsics.Instantiate(typeof(NullableEqualityComparer<>), Intrinsics.TypeArgument(typeof(T), 0)));
        }

        if (typeof(T).IsEnum)
        {
            return Intrinsics.Construct(Intrinsics.Instantiate(typeof(EnumEqualityComparer<>), typeof(T)));
        }

        return Intrinsics.Construct(typeof(ObjectEqualityComparer<T>));
    }
}
