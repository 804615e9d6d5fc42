using System;

namespace Redline.Runtime;

/// <summary>Marks a static class whose <see cref="ReplaceAttribute"/> methods replace those of another type.</summary>
/// <remarks>For a generic type, the class has the same number of type parameters.</remarks>
[AttributeUsage(AttributeTargets.Class)]
internal sealed class ReplacesAttribute : Attribute
{
    /// <param name="type">
    /// The full name, with '+' before a nested type. Every framework assembly's type of that name is meant. CoreLib's must exist,
    /// unless <see cref="Assembly"/> names another.
    /// </param>
    public ReplacesAttribute(string type) { }

    /// <summary>The one assembly to look in, and only if the program loads it.</summary>
    public string? Assembly { get; set; }
}

/// <summary>Gives the body of the method with the same name and signature. The build fails if there is none.</summary>
/// <remarks>An instance method's replacement takes <c>this</c> first, by reference for a struct.</remarks>
[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
internal sealed class ReplaceAttribute : Attribute
{
    public ReplaceAttribute() { }

    /// <param name="name">The name in metadata, such as ".ctor", ".cctor" or "get_Length".</param>
    public ReplaceAttribute(string name) { }
}

/// <summary>Makes this class stand for a class of CoreLib, in every respect.</summary>
/// <remarks>Members of the old class resolve to this one's by name and signature; one that is absent throws when called.</remarks>
[AttributeUsage(AttributeTargets.Class)]
internal sealed class ReplacesTypeAttribute : Attribute
{
    public ReplacesTypeAttribute(string type) { }
}

/// <summary>Supplies the framework's P/Invokes and QCalls that have this entry point.</summary>
/// <remarks>The signatures need only agree in the size and class of each scalar.</remarks>
[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
internal sealed class ImportAttribute : Attribute
{
    public ImportAttribute(string entryPoint) { }
}

/// <summary>Binds a static extern method to a function below the red line.</summary>
/// <remarks>
/// Both signatures are flattened to scalars, which must agree: a struct is its fields in order, a Go string a pointer and an nint,
/// a slice a pointer and two, and several Go results are one C# struct. Any reference, ref or pointer is one word.
/// </remarks>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class KernelAttribute : Attribute
{
    /// <param name="function">"package.Function" or "package.Type.Method".</param>
    public KernelAttribute(string function) { }
}

/// <summary>Marks a static method that compiled code calls. The compiler knows it by its name; see aot/symbols/helpers.go.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class HelperAttribute : Attribute;

/// <summary>Makes a static method's address a constant of the kernel: a variable of type abi.Code marked //redline:linked.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class ExportAttribute : Attribute
{
    /// <param name="variable">"package.Variable".</param>
    public ExportAttribute(string variable) { }
}

/// <summary>Gives a class components after its fields, as a string has. Its first field is their uint count.</summary>
/// <remarks>Its fields keep their declared order, and the components hold no references.</remarks>
[AttributeUsage(AttributeTargets.Class)]
internal sealed class ComponentSizeAttribute : Attribute
{
    public ComponentSizeAttribute(int bytes) { }
}
