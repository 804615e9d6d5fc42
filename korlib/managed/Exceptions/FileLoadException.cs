namespace Redline.Runtime;

/// <summary>The message of a FileLoadException, FileNotFoundException or BadImageFormatException that was given none.</summary>
[Replaces("System.IO.FileLoadException")]
internal static class FileLoadExceptionReplacements
{
    private const int FileNotFound = unchecked((int)0x80070002), BadImageFormat = unchecked((int)0x8007000B);

    [Replace]
    public static string FormatFileLoadExceptionMessage(string? fileName, int hResult) =>
        "Could not load file or assembly '" + fileName + "'. " + hResult switch
        {
            FileNotFound => "The system cannot find the file specified.\n",
            BadImageFormat => "An attempt was made to load a program with an incorrect format.\n",
            _ => "Could not find or load a specific file. (0x" + hResult.ToString("X8") + ")",
        };
}
