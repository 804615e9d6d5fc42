extern alias JsonAssembly;

using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using JsonTypeInfo = JsonAssembly::System.Text.Json.Serialization.Metadata.JsonTypeInfo;

namespace Redline.Runtime;

/// <summary>Gives JsonSerializer what it emits under .NET: accessors that box nothing and do not wrap exceptions.</summary>
[Replaces("System.Text.Json.Serialization.Metadata.ReflectionMemberAccessor", Assembly = "System.Text.Json")]
internal static unsafe class ReflectionMemberAccessorReplacements
{
    [Replace]
    public static Func<object, TProperty> CreatePropertyGetter<TProperty>(object self, PropertyInfo property)
    {
        MethodInfo getter = property.GetMethod!;
        return Accessor.Of(getter, typeof(TProperty) == getter.ReturnType) is Accessor accessor ? accessor.Get<TProperty>
            : target => (TProperty)getter.Invoke(target, BindingFlags.DoNotWrapExceptions, null, null, null)!;
    }

    [Replace]
    public static Action<object, TProperty> CreatePropertySetter<TProperty>(object self, PropertyInfo property)
    {
        MethodInfo setter = property.SetMethod!;
        return Accessor.Of(setter, typeof(TProperty) == property.PropertyType) is Accessor accessor ? accessor.Set
            : (target, value) => setter.Invoke(target, BindingFlags.DoNotWrapExceptions, null, [value], null);
    }

    /// <summary>The type arguments are those of the constructor's parameters, and then padding.</summary>
    [Replace]
    public static JsonTypeInfo.ParameterizedConstructorDelegate<T, T0, T1, T2, T3> CreateParameterizedConstructor<T, T0, T1, T2, T3>(
        object self, ConstructorInfo constructor)
    {
        var method = (MethodRecord*)constructor.MethodHandle.Value;
        Invocation.CheckCallable(constructor, method);
        return (first, second, third, fourth) =>
        {
            T made = typeof(T).IsValueType ? default! : (T)Allocation.New(method->Owner);
            void* address = Unsafe.AsPointer(ref made);
            nint* addresses = stackalloc nint[]
            {
                (nint)(typeof(T).IsValueType ? &address : address),
                (nint)Unsafe.AsPointer(ref first), (nint)Unsafe.AsPointer(ref second), (nint)Unsafe.AsPointer(ref third), (nint)Unsafe.AsPointer(ref fourth),
            };
            method->Invoker(method->Code, addresses, null);
            return made;
        };
    }

    private sealed class Accessor(MethodTable* owner, nint code)
    {
        public static Accessor? Of(MethodInfo method, bool hasExactType)
        {
            if (!hasExactType || method is not ImageMethod { IsStatic: false } image)
            {
                return null;
            }

            Invocation.CheckCallable(method, image.Record);
            return new(image.Record->Owner, image.Record->OnObject);
        }

        public T Get<T>(object target) => ((delegate*<object, T>)code)(Checked(target));

        public void Set<T>(object target, T value) => ((delegate*<object, T, void>)code)(Checked(target), value);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private object Checked(object target) => RuntimeHelpers.GetMethodTable(target) == owner ? target : Casts.Cast(owner, target)!;
    }
}
