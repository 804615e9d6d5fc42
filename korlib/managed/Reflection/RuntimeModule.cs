using System;
using System.Collections.Generic;
using System.Reflection;

namespace Redline.Runtime;

/// <summary>An assembly's one module.</summary>
[ReplacesType("System.Reflection.RuntimeModule")]
internal sealed unsafe class ImageModule(ImageAssembly assembly) : Module, IAttributed
{
    public override Assembly Assembly => assembly;

    public override string ScopeName => assembly.Record->ModuleName.ToString();

    /// <summary>As in any single-file program.</summary>
    public override string Name => "<Unknown>";

    public override string FullyQualifiedName => Name;

    public override Type[] GetTypes() => assembly.GetTypes();

    public override Type? GetType(string className, bool throwOnError, bool ignoreCase) => assembly.GetType(className, throwOnError, ignoreCase);

    public override Guid ModuleVersionId => new(assembly.Record->ModuleVersionId.Span);

    public override int MetadataToken => 1;

    public override MemberInfo? ResolveMember(int token, Type[]? typeArguments, Type[]? methodArguments) => throw CannotResolve();

    public override MethodBase? ResolveMethod(int token, Type[]? typeArguments, Type[]? methodArguments) => throw CannotResolve();

    public override FieldInfo? ResolveField(int token, Type[]? typeArguments, Type[]? methodArguments) => throw CannotResolve();

    public override Type ResolveType(int token, Type[]? typeArguments, Type[]? methodArguments) => throw CannotResolve();

    public override bool IsDefined(Type attributeType, bool inherit) => AttributeReader.IsDefined(this, attributeType, inherit);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeReader.Create(this, attributeType, inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeReader.Describe(this);

    AttributeList* IAttributed.List => assembly.Record->ModuleAttributes;

    private static Exception CannotResolve() => Unsupported.Feature("Resolving a metadata token");
}
