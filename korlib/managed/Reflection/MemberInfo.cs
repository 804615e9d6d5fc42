using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>A constructor, method, field, property or event that has a record.</summary>
internal unsafe interface IImageMember : IAttributed
{
    void* Record { get; }
}

/// <summary>What every <see cref="IImageMember"/> answers alike. It stands here because their classes share no base of Redline's.</summary>
[Replaces("System.Reflection.MemberInfo")]
internal static unsafe class MemberInfoReplacements
{
    [Replace]
    public static bool Equals(MemberInfo self, object? other) => self is IImageMember mine && other is IImageMember theirs
        ? mine.Record == theirs.Record && ReferenceEquals(self.ReflectedType, Unsafe.As<MemberInfo>(other).ReflectedType)
        : ReferenceEquals(self, other);

    [Replace]
    public static int GetHashCode(MemberInfo self) => self is IImageMember member ? (int)member.Record : RuntimeHelpers.GetHashCode(self);

    [Replace("get_Module")]
    public static Module GetModule(MemberInfo self) => (self as Type ?? self.DeclaringType ?? throw NotImplemented.ByDesign).Module;

    [Replace("get_IsCollectible")]
    public static bool IsCollectible(MemberInfo self) => false;

    [Replace]
    public static IList<CustomAttributeData> GetCustomAttributesData(MemberInfo self) =>
        AttributeReader.Describe(self as IAttributed ?? throw NotImplemented.ByDesign);

    [Replace]
    public static bool HasSameMetadataDefinitionAs(MemberInfo self, MemberInfo other)
    {
        ArgumentNullException.ThrowIfNull(other);
        return self.GetType() == other.GetType() && self.MetadataToken == other.MetadataToken && self.Module == other.Module;
    }
}
