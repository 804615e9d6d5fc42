using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Chooses the sorter's class at build time.</summary>
[Replaces("System.Collections.Generic.ArraySortHelper`1")]
internal static class ArraySortHelperReplacements<T>
{
    [Replace("get_Default")]
    public static IArraySortHelper<T> Default()
    {
        if (typeof(IComparable<T>).IsAssignableFrom(typeof(T)))
        {
            return Unsafe.As<IArraySortHelper<T>>(Intrinsics.Singleton(Intrinsics.Instantiate(typeof(GenericArraySortHelper<>), typeof(T))));
        }

        return Unsafe.As<ArraySortHelper<T>>(Intrinsics.Singleton(typeof(ArraySortHelper<T>)));
    }
}

[Replaces("System.Collections.Generic.ArraySortHelper`2")]
internal static class ArraySortHelperReplacements<TKey, TValue>
{
    [Replace("get_Default")]
    public static IArraySortHelper<TKey, TValue> Default()
    {
        if (typeof(IComparable<TKey>).IsAssignableFrom(typeof(TKey)))
        {
            return Unsafe.As<IArraySortHelper<TKey, TValue>>(
                Intrinsics.Singleton(Intrinsics.Instantiate(typeof(GenericArraySortHelper<,>), typeof(TKey), typeof(TValue))));
        }

        return Unsafe.As<ArraySortHelper<TKey, TValue>>(Intrinsics.Singleton(typeof(ArraySortHelper<TKey, TValue>)));
    }
}
