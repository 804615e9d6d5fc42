using System.Reflection;

namespace Redline.Runtime;

[Replaces("System.Reflection.MethodBase")]
internal static class CurrentMethodReplacements
{
    /// <summary>The first frame is this method.</summary>
    [Replace]
    public static MethodBase? GetCurrentMethod() => TracedMembers.MethodAt(Trace.OfCurrentThread()[1].Place);
}
