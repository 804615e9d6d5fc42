using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Chooses the sorter's class at build time.</summary>
[Replaces("System.Collections.Generic.ArraySortHelper`1")]
internal static class ArraySortHelperReplacements<T>
{
    [Replace]
    public static IArraySortHelper<T> CreateArraySortHelper()
    {
        if (typeof(IComparable<T>).IsAssignableFrom(typeof(T)))
        {
            return Unsafe.As<IArraySortHelper<T>>(Intrinsics.Construct(Intrinsics.Instantiate(typeof(GenericArraySortHelper<>), typeof(T))));
        }

        return new ArraySortHelper<T>();
    }
}

[Replaces("System.Collections.Generic.ArraySortHelper`2")]
internal static class ArraySortHelperReplacements<TKey, TValue>
{
    [Replace]
    public static IArraySortHelper<TKey, TValue> CreateArraySortHelper()
    {
        if (typeof(IComparable<TKey>).IsAssignableFrom(typeof(TKey)))
        {
            return Unsafe.As<IArraySortHelper<TKey, TValue>>(
                Intrinsics.Construct(Intrinsics.Instantiate(typeof(GenericArraySortHelper<,>), typeof(TKey), typeof(TValue))));
        }

        return new ArraySortHelper<TKey, TValue>();
    }
}
