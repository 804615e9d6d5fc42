using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Spells types as .NET does.</summary>
internal static unsafe class TypeNames
{
    /// <summary>Type.Name: <c>List`1[]</c>.</summary>
    public static string Simple(MethodTable* type) =>
        Descriptors.HasElement(type) ? Simple(Descriptors.Element(type)) + Suffix(type) : Escape(Descriptors.Name(type).ToString());

    /// <summary>Type.ToString: <c>System.Collections.Generic.List`1[System.Int32][]</c>.</summary>
    public static string Display(MethodTable* type) =>
        Descriptors.HasElement(type) ? Display(Descriptors.Element(type)) + Suffix(type)
        : Descriptors.IsParameter(type) ? Simple(type)
        : Descriptors.Kind(type) == CorElementType.ELEMENT_TYPE_FNPTR ? Signature(Descriptors.Arguments(type).Span)
        : Path(type) + Arguments(type, &Display);

    /// <summary>Type.FullName, which gives the assembly of each type argument.</summary>
    public static string Full(MethodTable* type) =>
        Descriptors.HasElement(type) ? Full(Descriptors.Element(type)) + Suffix(type)
        : type->IsGenericTypeDefinition ? Path(type)
        : Path(type) + Arguments(type, &Bracketed);

    public static string AssemblyQualified(MethodTable* type) => Full(type) + ", " + ImageAssembly.NameOf(Descriptors.Assembly(type));

    /// <summary>The shortest name that Type.GetType accepts anywhere: its assemblies have no versions.</summary>
    public static string Loadable(MethodTable* type, string suffix = "") =>
        Descriptors.HasElement(type) ? Loadable(Descriptors.Element(type), Suffix(type) + suffix)
        : Loadable(type, type->IsGenericTypeDefinition ? default : Descriptors.Arguments(type), suffix);

    public static string Loadable(MethodTable* definition, KernelSlice<nint> arguments, string suffix = "")
    {
        string assembly = ImageAssembly.NameOf(Descriptors.Assembly(definition));
        return Path(definition) + List(arguments, &BracketedLoadable) + suffix + ", " + assembly[..assembly.IndexOf(',')];
    }

    private static string BracketedLoadable(MethodTable* type) => "[" + Loadable(type) + "]";

    /// <summary>As <see cref="Display"/>, but a nested type stands without those around it.</summary>
    public static string InCastMessage(MethodTable* type) =>
        Descriptors.HasElement(type) ? InCastMessage(Descriptors.Element(type)) + Suffix(type)
        : Descriptors.Declaring(type) != null ? Simple(type) + Arguments(type, &Display)
        : Display(type);

    private static string Signature(ReadOnlySpan<nint> types)
    {
        string text = Display((MethodTable*)types[0]) + "(";
        for (int i = 1; i < types.Length; i++)
        {
            text += (i == 1 ? "" : ", ") + Display((MethodTable*)types[i]);
        }

        return text + ")";
    }

    private static string Bracketed(MethodTable* type) => "[" + AssemblyQualified(type) + "]";

    private static string Path(MethodTable* type)
    {
        MethodTable* declaring = Descriptors.Declaring(type);
        if (declaring != null)
        {
            return Path(declaring) + "+" + Simple(type);
        }

        KernelString space = Descriptors.Namespace(type);
        return space.Length == 0 ? Simple(type) : Escape(space.ToString()) + "." + Simple(type);
    }

    private static string Arguments(MethodTable* type, delegate*<MethodTable*, string> spell) => List(Descriptors.Arguments(type), spell);

    private static string List(KernelSlice<nint> arguments, delegate*<MethodTable*, string> spell)
    {
        string text = "";
        for (nint i = 0; i < arguments.Length; i++)
        {
            text += (i == 0 ? "[" : ",") + spell((MethodTable*)arguments.Data[i]);
        }

        return arguments.Length == 0 ? text : text + "]";
    }

    private static string Suffix(MethodTable* type) => Suffix(Descriptors.Kind(type), Descriptors.Rank(type));

    /// <summary>What follows the element's name in that of an array, pointer or byref.</summary>
    public static string Suffix(CorElementType kind, int rank) => kind switch
    {
        CorElementType.ELEMENT_TYPE_PTR => "*",
        CorElementType.ELEMENT_TYPE_BYREF => "&",
        CorElementType.ELEMENT_TYPE_SZARRAY => "[]",
        _ => rank == 1 ? "[*]" : "[" + new string(',', rank - 1) + "]",
    };

    private static string Escape(string name)
    {
        for (int i = name.Length - 1; i >= 0; i--)
        {
            if (name[i] is ',' or '[' or ']' or '&' or '*' or '+' or '\\')
            {
                name = name.Insert(i, "\\");
            }
        }

        return name;
    }
}
