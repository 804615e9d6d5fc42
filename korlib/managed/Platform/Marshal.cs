using System;

namespace Redline.Runtime;

[Replaces("System.Runtime.InteropServices.Marshal")]
internal static class MarshalLastErrorReplacements
{
    [ThreadStatic]
    private static int t_lastPInvokeError;

    [Replace]
    public static int GetLastPInvokeError() => t_lastPInvokeError;

    [Replace]
    public static void SetLastPInvokeError(int error) => t_lastPInvokeError = error;
}
