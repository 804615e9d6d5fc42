using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Chooses the default comparer's class at build time.</summary>
[Replaces("System.Collections.Generic.Comparer`1")]
internal static class ComparerReplacements<T>
{
    [Replace("get_Default"), MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Comparer<T> Default() => Unsafe.As<Comparer<T>>(Choose());

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static object Choose()
    {
        if (typeof(IComparable<T>).IsAssignableFrom(typeof(T)))
        {
            return Intrinsics.Singleton(Intrinsics.Instantiate(typeof(GenericComparer<>), typeof(T)));
        }

        if (typeof(T).IsGenericType && typeof(T).GetGenericTypeDefinition() == typeof(Nullable<>))
        {
            return Intrinsics.Singleton(Intrinsics.Instantiate(typeof(NullableComparer<>), Intrinsics.TypeArgument(typeof(T), 0)));
        }

        if (typeof(T).IsEnum)
        {
            return Intrinsics.Singleton(Intrinsics.Instantiate(typeof(EnumComparer<>), typeof(T)));
        }

        return Intrinsics.Singleton(typeof(ObjectComparer<T>));
    }
}
