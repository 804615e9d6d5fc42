using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[Replaces("System.Runtime.CompilerServices.MethodTable")]
internal static unsafe class MethodTableReplacements
{
    /// <summary>BaseSize counts a header and a type pointer before the fields.</summary>
    [Replace]
    public static uint GetNumInstanceFieldBytes(ref MethodTable self) => self.BaseSize - 2 * (uint)sizeof(nint);

    [Replace]
    public static CorElementType GetPrimitiveCorElementType(ref MethodTable self) =>
        Descriptors.UnderlyingKind((MethodTable*)Unsafe.AsPointer(ref self));

    [Replace]
    public static MethodTable* InstantiationArg0(ref MethodTable self) =>
        (MethodTable*)Descriptors.Arguments((MethodTable*)Unsafe.AsPointer(ref self)).Data[0];
}
