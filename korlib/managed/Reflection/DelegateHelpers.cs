using System;

namespace Redline.Runtime;

[Replaces("System.Dynamic.Utils.DelegateHelpers", Assembly = "System.Linq.Expressions")]
internal static class DelegateHelpersReplacements
{
    [Replace]
    public static Delegate CreateObjectArrayDelegate(Type delegateType, Func<object?[], object?> handler) =>
        SpreadHandler.Create(delegateType, handler);
}
