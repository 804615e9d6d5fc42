using System;
using System.Reflection;

namespace Redline.Runtime;

[Replaces("System.Reflection.FieldInfo")]
internal static unsafe class FieldInfoReplacements
{
    [Replace]
    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle)
    {
        var field = (FieldRecord*)MemberHandle.Valid(handle.Value);
        return new ImageField(field, ImageType.Of(field->Owner));
    }

    [Replace]
    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle, RuntimeTypeHandle declaringType) => GetFieldFromHandle(handle);
}
