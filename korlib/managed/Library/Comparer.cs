using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Chooses the default comparer's class at build time.</summary>
[Replaces("System.Collections.Generic.Comparer`1")]
internal static class ComparerReplacements<T>
{
    private static object? s_default;

    [Replace("get_Default")]
    public static Comparer<T> Default() => Unsafe.As<Comparer<T>>(s_default ??= Create());

    private static object Create()
    {
        if (typeof(IComparable<T>).IsAssignableFrom(typeof(T)))
        {
            return Intrinsics.Construct(Intrinsics.Instantiate(typeof(GenericComparer<>), typeof(T)));
        }

        if (typeof(T).IsGenericType && typeof(T).GetGenericTypeDefinition() == typeof(Nullable<>))
        {
            return Intrinsics.Construct(Intrinsics.Instantiate(typeof(NullableComparer<>), Intrinsics.TypeArgument(typeof(T), 0)));
        }

        if (typeof(T).IsEnum)
        {
            return Intrinsics.Construct(Intrinsics.Instantiate(typeof(EnumComparer<>), typeof(T)));
        }

        return Intrinsics.Construct(typeof(ObjectComparer<T>));
    }
}
