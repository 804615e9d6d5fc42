using System;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Security;
using System.Threading;

namespace Redline.Runtime;

[Replaces("System.Runtime.InteropServices.Marshal")]
internal static unsafe class MarshalReplacements
{
    [ThreadStatic]
    private static int t_lastPInvokeError;

    [Replace]
    public static int GetLastPInvokeError() => t_lastPInvokeError;

    [Replace]
    public static void SetLastPInvokeError(int error) => t_lastPInvokeError = error;

    [Replace]
    public static int SizeOfHelper(RuntimeType type, bool throwIfNotMarshalable) => NativeStructure.LayoutOf(type)->Size;

    [Replace]
    public static nint OffsetOf(Type t, string fieldName)
    {
        ArgumentNullException.ThrowIfNull(t);
        foreach (NativeFieldRecord field in NativeStructure.LayoutOf(t)->Fields.Span)
        {
            if (field.Name.ToString() == fieldName)
            {
                return field.Offset;
            }
        }

        throw new ArgumentException(SR.Format(SR.Argument_OffsetOfFieldNotFound, t.FullName), nameof(fieldName));
    }

    [Replace]
    public static void StructureToPtr(object structure, nint ptr, bool fDeleteOld)
    {
        ArgumentNullException.ThrowIfNull(ptr);
        ArgumentNullException.ThrowIfNull(structure);
        RecordList<NativePartRecord> parts = PartsOf(structure.GetType(), nameof(structure));
        if (fDeleteOld)
        {
            NativeStructure.Destroy(parts, (byte*)ptr);
        }

        NativeStructure.Write(parts, ref RuntimeHelpers.GetRawData(structure), (byte*)ptr);
    }

    [Replace]
    public static void PtrToStructureHelper(nint ptr, object structure, bool allowValueClasses)
    {
        if (!allowValueClasses && structure is ValueType)
        {
            throw new ArgumentException(SR.Argument_StructMustNotBeValueClass, nameof(structure));
        }

        NativeStructure.Read(PartsOf(structure.GetType(), nameof(structure)), ref RuntimeHelpers.GetRawData(structure), (byte*)ptr);
    }

    [Replace]
    public static void DestroyStructure(nint ptr, Type structuretype)
    {
        ArgumentNullException.ThrowIfNull(ptr);
        ArgumentNullException.ThrowIfNull(structuretype);
        NativeStructure.Destroy(PartsOf(structuretype, nameof(structuretype)), (byte*)ptr);
    }

    /// <summary>Gives the common exception whose own code this is, or else a COMException.</summary>
    [Replace]
    public static Exception GetExceptionForHRInternal(int errorCode, nint errorInfo)
    {
        Exception[] known =
        [
            new NotImplementedException(), new InvalidCastException(), new NullReferenceException(),
            new TargetParameterCountException(), new DivideByZeroException(), new FileNotFoundException(),
            new DirectoryNotFoundException(), new UnauthorizedAccessException(), new BadImageFormatException(),
            new OutOfMemoryException(), new EndOfStreamException(), new ArgumentException(), new PathTooLongException(),
            new ArithmeticException(), new SystemException(), new ArgumentOutOfRangeException(), new ArrayTypeMismatchException(),
            new FieldAccessException(), new IndexOutOfRangeException(), new InvalidOperationException(), new SecurityException(),
            new MethodAccessException(), new MissingFieldException(), new MissingMemberException(), new MissingMethodException(),
            new NotSupportedException(), new OverflowException(), new RankException(), new SynchronizationLockException(),
            new ThreadInterruptedException(), new MemberAccessException(), new ThreadStateException(), new TypeLoadException(),
            new EntryPointNotFoundException(), new DllNotFoundException(), new FormatException(),
            new PlatformNotSupportedException(), new InvalidProgramException(), new OperationCanceledException(),
            new ApplicationException(), new IOException(), new FileLoadException(), new ObjectDisposedException(null),
            new Exception(),
        ];
        return Array.Find(known, exception => exception.HResult == errorCode) ?? new COMException(null, errorCode);
    }

    private static RecordList<NativePartRecord> PartsOf(Type type, string parameter) =>
        type.IsGenericType ? throw new ArgumentException(SR.Argument_NeedNonGenericObject, parameter)
        : type.IsAutoLayout ? throw new ArgumentException(SR.Argument_MustHaveLayoutOrBeBlittable, parameter)
        : NativeStructure.LayoutOf(type)->Parts;
}
