using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The managed side of the kernel's package classinit.</summary>
internal static unsafe class ClassInitialization
{
    /// <summary>The kernel's abi.ClassInitDone.</summary>
    private const uint Done = 1;

    /// <param name="classInit">An abi.ClassInit, which starts with its state.</param>
    [Helper]
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void EnsureInitialized(void* classInit)
    {
        if (*(uint*)classInit != Done)
        {
            Initialize(classInit);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Initialize(void* classInit) => Ensure(classInit).ThrowIfFailed();

    [Export("classinit.wrapFailure")]
    private static Exception WrapFailure(void* classInit, Exception cause)
    {
        TypeName type = NameOf(classInit);
        string name = type.Namespace.Bytes.IsEmpty ? type.Name.ToString() : type.Namespace.ToString() + "." + type.Name.ToString();
        return new TypeInitializationException(name, cause);
    }

    [Kernel("classinit.Ensure")]
    private static extern ErrorInfo Ensure(void* classInit);

    [Kernel("classinit.Name")]
    private static extern TypeName NameOf(void* classInit);

    private readonly struct TypeName
    {
#pragma warning disable CS0649 // The kernel fills these in.
        public readonly KernelString Namespace, Name;
#pragma warning restore CS0649
    }
}
