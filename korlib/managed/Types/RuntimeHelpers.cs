using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[Replaces("System.Runtime.CompilerServices.RuntimeHelpers")]
internal static unsafe class RuntimeHelpersReplacements
{
    /// <summary>What .NET promises to be enough for an ordinary call.</summary>
    private const nuint SufficientStack = 128 * 1024;

    [Replace]
    public static bool TryEnsureSufficientExecutionStack() => StackRoom() >= SufficientStack;

    [Replace]
    public static bool ContentEquals(object left, object right) => SpanHelpers.SequenceEqual(
        ref RuntimeHelpers.GetRawData(left),
        ref RuntimeHelpers.GetRawData(right),
        (nuint)RuntimeHelpers.GetMethodTable(left)->GetNumInstanceFieldBytes());

    [Replace]
    public static int SizeOf(RuntimeTypeHandle handle)
    {
        ImageType type = ImageType.Of(handle.m_type ?? throw new ArgumentNullException("type"));
        if (type == typeof(void) || type.ContainsGenericParameters)
        {
            throw new ArgumentException(SR.Arg_TypeNotSupported);
        }

        return type.IsValueType ? (int)type.Descriptor->GetNumInstanceFieldBytes() : sizeof(nint);
    }

    [Replace]
    public static void RunClassConstructor(RuntimeTypeHandle type)
    {
        Intrinsics.KeepInitializers();
        RuntimeType named = type.m_type ?? throw new ArgumentException(SR.InvalidOperation_HandleIsNotInitialized, nameof(type));
        void* initializer = Descriptors.Initializer(ImageType.Of(named).Descriptor);
        if (initializer != null)
        {
            ClassInitialization.EnsureInitialized(initializer);
        }
    }

    /// <summary>All code is compiled already.</summary>
    [Replace]
    public static void PrepareDelegate(Delegate d) { }

    [Replace]
    public static void PrepareMethod(RuntimeMethodHandle method, RuntimeTypeHandle[]? instantiation) { }

    /// <summary>Module initialisers have run before Main.</summary>
    [Replace]
    public static void RunModuleConstructor(ModuleHandle module) { }

    [Kernel("abi.StackRoom")]
    private static extern nuint StackRoom();
}
