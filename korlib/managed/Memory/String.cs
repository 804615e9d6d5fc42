using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[Replaces("System.String")]
internal static unsafe class StringAllocationReplacements
{
    private const uint MaxLength = 0x3FFFFFDF;

    [Replace]
    public static string FastAllocateString(nint length)
    {
        if ((nuint)length > MaxLength)
        {
            ThrowHelper.ThrowOutOfMemoryException();
        }

        return Unsafe.As<string>(Allocation.NewWithComponents(Intrinsics.Allocatable(typeof(string)), (nuint)length));
    }
}
