using System;
using System.Reflection;

namespace Redline.Runtime;

[ReplacesType("System.Reflection.MethodInvoker")]
internal sealed class ImageMethodInvoker(MethodBase method)
{
    public static ImageMethodInvoker Create(MethodBase method) => new(method ?? throw new ArgumentNullException(nameof(method)));

    public object? Invoke(object? obj) => Call(obj, []);

    public object? Invoke(object? obj, object? arg1) => Call(obj, [arg1]);

    public object? Invoke(object? obj, object? arg1, object? arg2) => Call(obj, [arg1, arg2]);

    public object? Invoke(object? obj, object? arg1, object? arg2, object? arg3) => Call(obj, [arg1, arg2, arg3]);

    public object? Invoke(object? obj, object? arg1, object? arg2, object? arg3, object? arg4) => Call(obj, [arg1, arg2, arg3, arg4]);

    public object? Invoke(object? obj, Span<object?> arguments)
    {
        object?[] array = arguments.ToArray();
        object? result = Call(obj, array);
        array.CopyTo(arguments);
        return result;
    }

    private object? Call(object? obj, object?[] arguments) => method.Invoke(obj, BindingFlags.DoNotWrapExceptions, null, arguments, null);
}
