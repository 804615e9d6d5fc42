using System.Runtime.InteropServices;

namespace Redline.Runtime;

[Replaces("System.Runtime.InteropServices.RuntimeInformation")]
internal static class RuntimeInformationReplacements
{
    [Replace("get_OSDescription")]
    public static string GetOSDescription() => "Redline";

    [Replace("get_OSArchitecture")]
    public static Architecture GetOSArchitecture() => Architecture.X64;
}
