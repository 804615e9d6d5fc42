using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

// Makes objects of a type that is known only at run time.
internal sealed unsafe partial class ImageType
{
    public object? Box(ref byte data)
    {
        if (IsByRefLike)
        {
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        }

        if (Descriptors.IsOutsideObjectModel(Descriptor) || IsGenericTypeDefinition || this == typeof(void))
        {
            throw new ArgumentException(SR.Arg_TypeNotSupported);
        }

        return IsActualValueType ? RuntimeHelpers.Box(Descriptor, ref data) : Unsafe.As<byte, object?>(ref data);
    }
}
