using System;
using System.Reflection;

namespace Redline.Runtime;

[ReplacesType("System.Reflection.ConstructorInvoker")]
internal sealed class ImageConstructorInvoker(ConstructorInfo constructor)
{
    public static ImageConstructorInvoker Create(ConstructorInfo constructor) => new(constructor ?? throw new ArgumentNullException(nameof(constructor)));

    public object? Invoke() => Call([]);

    public object? Invoke(object? arg1) => Call([arg1]);

    public object? Invoke(object? arg1, object? arg2) => Call([arg1, arg2]);

    public object? Invoke(object? arg1, object? arg2, object? arg3) => Call([arg1, arg2, arg3]);

    public object? Invoke(object? arg1, object? arg2, object? arg3, object? arg4) => Call([arg1, arg2, arg3, arg4]);

    public object? Invoke(Span<object?> arguments)
    {
        object?[] array = arguments.ToArray();
        object? result = Call(array);
        array.CopyTo(arguments);
        return result;
    }

    private object? Call(object?[] arguments) => constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, arguments, null);
}
