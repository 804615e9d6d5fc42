using System.Runtime.CompilerServices;

namespace Redline.Runtime;

[Replaces("System.RuntimeTypeHandle")]
internal static unsafe class RuntimeTypeHandleAllocationReplacements
{
    [Replace]
    public static object InternalAllocNoChecks(MethodTable* pMT) => Allocation.New(pMT);
}
