using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>A handle is always the address of a descriptor, with no tag bits.</summary>
[Replaces("System.Runtime.CompilerServices.TypeHandle")]
internal static unsafe class TypeHandleReplacements
{
    [Replace("get_IsTypeDesc")]
    public static bool IsTypeDesc(ref TypeHandle self) => Descriptors.IsOutsideObjectModel(self.AsMethodTable());

    [Replace]
    public static TypeHandle TypeHandleOf<T>() => new(Intrinsics.Descriptor(typeof(T)));

    [Replace]
    public static int GetCorElementType(ref TypeHandle self) => (int)Descriptors.Kind(self.AsMethodTable());

    [Replace]
    public static bool CanCastTo(ref TypeHandle self, TypeHandle to) =>
        TypeHandle.AreSameType(self, to) || Descriptors.Accepts(to.AsMethodTable(), self.AsMethodTable());

    [Replace]
    public static bool CanCastToForReflection(TypeHandle from, TypeHandle to) =>
        Descriptors.AcceptsBoxed(to.AsMethodTable(), from.AsMethodTable());
}
