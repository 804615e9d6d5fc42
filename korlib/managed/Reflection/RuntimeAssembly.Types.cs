using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Threading;

namespace Redline.Runtime;

// An assembly's types and attributes, and the search for assemblies by name.
internal sealed unsafe partial class ImageAssembly : IAttributed
{
    private ImageModule? _module;
    private string? _typeNames;

    /// <summary>Whether this stands for a facade such as mscorlib, which forwards to any of the framework.</summary>
    private bool _isFacade;

    public AssemblyRecord* Record
    {
        get
        {
            Intrinsics.KeepTypeNames();
            return RecordOf(_descriptor);
        }
    }

    public bool IsFramework => IsFrameworkAssembly(_descriptor);

    public static ImageAssembly[] All()
    {
        List<ImageAssembly> all = [Entry];
        HashSet<nint> seen = [0, Entry._descriptor];
        foreach (nint type in Descriptors.All().Span)
        {
            nint assembly = Descriptors.Assembly((MethodTable*)type);
            if (seen.Add(assembly))
            {
                all.Add(Of(assembly));
            }
        }

        return all.ToArray();
    }

    public static ImageAssembly? Find(AssemblyName name) =>
        Array.Find(All(), assembly => assembly.FullName.StartsWith(name.Name + ",", StringComparison.OrdinalIgnoreCase));

    public static ImageAssembly? Facade(AssemblyName name) => name.Name is "mscorlib" or "netstandard" or "System" ||
        name.Name?.StartsWith("System.", StringComparison.Ordinal) == true
        ? new(Descriptors.Assembly(Intrinsics.Descriptor(typeof(object))), null) { _isFacade = true }
        : null;

    public static FileNotFoundException NotFound(AssemblyName name) => new(
        "Could not load file or assembly '" + name.FullName + "'. A Redline image has only the assemblies that the program's code uses.",
        name.FullName);

    public static ImageAssembly InternalLoad(string name, ref StackCrawlMark mark, AssemblyLoadContext? context) =>
        InternalLoad(new AssemblyName(name), ref mark, context, null, true)!;

    public static ImageAssembly? InternalLoad(
        AssemblyName name, ref StackCrawlMark mark, AssemblyLoadContext? context, ImageAssembly? requester, bool throwOnFileNotFound) =>
        Find(name) ?? (throwOnFileNotFound ? throw NotFound(name) : null);

    public override Module ManifestModule => _module ?? Interlocked.CompareExchange(ref _module, new(this), null) ?? _module;

    public override Module[] GetModules(bool getResourceModules) => [ManifestModule];

    public override Module[] GetLoadedModules(bool getResourceModules) => [ManifestModule];

    public override AssemblyName[] GetReferencedAssemblies() =>
        Array.ConvertAll(Record->References.Span.ToArray(), name => new AssemblyName(name.ToString()));

    public override MethodInfo? EntryPoint
    {
        get
        {
            Intrinsics.KeepMembers();
            return Record->EntryPoint == null ? null : (MethodInfo)ImageMethod.Of(Record->EntryPoint);
        }
    }

    public override Type[] GetTypes() => Record->Types.Length > 0
        ? ImageType.ToTypes(Record->Types.Span)
        : throw Unsupported.Feature("Listing the types of " + GetName().Name + ", which is not one of the program's own assemblies,");

    public override Type[] GetExportedTypes() => Array.FindAll(GetTypes(), type => type.IsVisible);

    public override Type? GetType(string name, bool throwOnError, bool ignoreCase)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return TypeNameResolver.GetType(name, throwOnError, ignoreCase, topLevelAssembly: this);
    }

    /// <summary>Whether the assembly has a type, in the image or not.</summary>
    public bool Defines(string fullName, bool ignoreCase) =>
        (_typeNames ??= Record->TypeNames.ToString()).Contains("\n" + fullName + "\n", Comparison(ignoreCase));

    private static StringComparison Comparison(bool ignoreCase) => ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;

    /// <summary>Finds a type definition. It is null only if .NET would not find it either.</summary>
    public Type? GetTypeCore(string typeName, ReadOnlySpan<string> nestedTypeNames, bool throwOnFileNotFound, bool ignoreCase)
    {
        string fullName = nestedTypeNames.IsEmpty ? typeName : typeName + "+" + string.Join('+', nestedTypeNames);
        ImageAssembly? owner = _isFacade ? Array.Find(All(), other => other.IsFramework && other.Defines(fullName, ignoreCase)) : this;
        if (owner is null || !owner.Defines(fullName, ignoreCase))
        {
            return null;
        }

        foreach (nint candidate in Descriptors.All().Span)
        {
            ImageType type = ImageType.Of((MethodTable*)candidate);
            if (Descriptors.Assembly(type.Descriptor) == owner._descriptor && type.IsTypeDefinition &&
                fullName.Equals(type.FullName, Comparison(ignoreCase)))
            {
                return type;
            }
        }

        throw Unsupported.AbsentType(fullName + ", " + owner.GetName().Name);
    }

    public override bool IsDefined(Type attributeType, bool inherit) => AttributeReader.IsDefined(this, attributeType, false);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeReader.Create(this, attributeType, false);

    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeReader.Describe(this);

    AttributeList* IAttributed.List => AttributesOf(_descriptor);

    [Kernel("typeinfo.AssemblyRecord")]
    private static extern AssemblyRecord* RecordOf(nint assembly);

    [Kernel("typeinfo.AssemblyAttributes")]
    private static extern AttributeList* AttributesOf(nint assembly);

    [Kernel("typeinfo.IsFramework")]
    private static extern bool IsFrameworkAssembly(nint assembly);
}
