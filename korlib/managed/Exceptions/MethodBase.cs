using System.Reflection;

namespace Redline.Runtime;

[Replaces("System.Reflection.MethodBase")]
internal static class CurrentMethodReplacements
{
    /// <summary>The caller, as a stack frame knows it. The first frame is this method.</summary>
    [Replace]
    public static MethodBase? GetCurrentMethod() => new TracedMethod(Trace.OfCurrentThread()[1].Place);
}
