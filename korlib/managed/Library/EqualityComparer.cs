using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Chooses the default comparer's class at build time.</summary>
[Replaces("System.Collections.Generic.EqualityComparer`1")]
internal static class EqualityComparerReplacements<T>
{
    [Replace("get_Default"), MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static EqualityComparer<T> Default() => Unsafe.As<EqualityComparer<T>>(Choose());

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static object Choose()
    {
        if (typeof(T) == typeof(string))
        {
            return Intrinsics.Singleton(typeof(StringEqualityComparer));
        }

        if (typeof(IEquatable<T>).IsAssignableFrom(typeof(T)))
        {
            return Intrinsics.Singleton(Intrinsics.Instantiate(typeof(GenericEqualityComparer<>), typeof(T)));
        }

        if (typeof(T).IsGenericType && typeof(T).GetGenericTypeDefinition() == typeof(Nullable<>))
        {
            return Intrinsics.Singleton(Intrinsics.Instantiate(typeof(NullableEqualityComparer<>), Intrinsics.TypeArgument(typeof(T), 0)));
        }

        if (typeof(T).IsEnum)
        {
            return Intrinsics.Singleton(Intrinsics.Instantiate(typeof(EnumEqualityComparer<>), typeof(T)));
        }

        return Intrinsics.Singleton(typeof(ObjectEqualityComparer<T>));
    }
}
