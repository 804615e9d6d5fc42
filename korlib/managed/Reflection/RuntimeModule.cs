using System;
using System.Reflection;

namespace Redline.Runtime;

/// <summary>An assembly's one module.</summary>
[ReplacesType("System.Reflection.RuntimeModule")]
internal sealed unsafe class ImageModule(ImageAssembly assembly) : Module
{
    public override Assembly Assembly => assembly;

    public override string ScopeName => assembly.Record->ModuleName.ToString();

    /// <summary>As in any single-file program.</summary>
    public override string Name => "<Unknown>";

    public override string FullyQualifiedName => Name;

    public override Type[] GetTypes() => assembly.GetTypes();

    public override Type? GetType(string className, bool throwOnError, bool ignoreCase) => assembly.GetType(className, throwOnError, ignoreCase);

    public override Guid ModuleVersionId => throw Unsupported.Feature("Module.ModuleVersionId");
}
