using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;

namespace Redline.Runtime;

/// <summary>An assembly that was compiled into the image.</summary>
[ReplacesType("System.Reflection.RuntimeAssembly")]
internal sealed unsafe partial class ImageAssembly : Assembly
{
    private static ImageAssembly? s_newest;

    private readonly nint _descriptor;
    private readonly ImageAssembly? _older;

    private ImageAssembly(nint descriptor, ImageAssembly? older) => (_descriptor, _older) = (descriptor, older);

    public static ImageAssembly Entry => Of(EntryDescriptor());

    /// <summary>The one object for an abi.Assembly.</summary>
    public static ImageAssembly Of(nint descriptor)
    {
        while (true)
        {
            ImageAssembly? newest = Volatile.Read(ref s_newest);
            for (ImageAssembly? known = newest; known is not null; known = known._older)
            {
                if (known._descriptor == descriptor)
                {
                    return known;
                }
            }

            Interlocked.CompareExchange(ref s_newest, new ImageAssembly(descriptor, newest), newest);
        }
    }

    public static string NameOf(nint descriptor) => Name(descriptor).ToString();

    public override string FullName => NameOf(_descriptor);

    public override AssemblyName GetName(bool copiedName) => new(FullName);

    /// <summary>Empty, as in any single-file program.</summary>
    public override string Location => "";

    public override bool IsCollectible => false;

    public override string ImageRuntimeVersion => "v4.0.30319";

    public override bool ReflectionOnly => false;

    public override string[] GetManifestResourceNames()
    {
        Intrinsics.KeepResources();
        var names = new string[ResourceCount(_descriptor)];
        for (int i = 0; i < names.Length; i++)
        {
            names[i] = ResourceAt(_descriptor, i).Name.ToString();
        }

        return names;
    }

    public override Stream? GetManifestResourceStream(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        int index = GetManifestResourceNames().AsSpan().IndexOf(name);
        if (index < 0)
        {
            return null;
        }

        KernelString data = ResourceAt(_descriptor, index).Data;
        return data.Length == 0 ? new MemoryStream([], writable: false) : new UnmanagedMemoryStream(data.Data, data.Length);
    }

    public override Stream? GetManifestResourceStream(Type type, string name) =>
        GetManifestResourceStream(type?.Namespace is string space ? space + "." + name : name);

    public override ManifestResourceInfo? GetManifestResourceInfo(string resourceName) => GetManifestResourceNames().AsSpan().Contains(resourceName)
        ? new(null, null, ResourceLocation.Embedded | ResourceLocation.ContainedInManifestFile)
        : null;

    [StructLayout(LayoutKind.Sequential)]
    private readonly record struct Resource(KernelString Name, KernelString Data);

    [Kernel("typeinfo.EntryAssembly")]
    private static extern nint EntryDescriptor();

    [Kernel("typeinfo.AssemblyName")]
    private static extern KernelString Name(nint assembly);

    [Kernel("typeinfo.ResourceCount")]
    private static extern int ResourceCount(nint assembly);

    [Kernel("typeinfo.Resource")]
    private static extern Resource ResourceAt(nint assembly, int index);
}
