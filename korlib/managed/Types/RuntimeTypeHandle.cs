using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[Replaces("System.RuntimeTypeHandle")]
internal static unsafe class RuntimeTypeHandleReplacements
{
    [Replace("get_Value")]
    public static nint Value(ref RuntimeTypeHandle self) => self.m_type is null ? 0 : (nint)ImageType.Of(self.m_type).Descriptor;

    [Replace]
    public static RuntimeType GetRuntimeTypeFromHandle(nint handle) => ImageType.Of((MethodTable*)handle).AsRuntimeType();

    [Replace]
    public static bool IsVisible(RuntimeType type) => ImageType.Of(type).IsVisibleOutsideAssembly();
}
