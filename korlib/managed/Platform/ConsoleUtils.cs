namespace Redline.Runtime;

[Replaces("System.ConsoleUtils", Assembly = "System.Console")]
internal static class ConsoleUtilsReplacements
{
    [Replace("get_EmitAnsiColorCodes")]
    public static bool GetEmitAnsiColorCodes() => false;
}
