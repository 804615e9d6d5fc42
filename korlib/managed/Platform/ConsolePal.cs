extern alias ConsoleAssembly;

using System;
using System.IO;
using System.Text;
using Console = ConsoleAssembly::System.Console;
using ConsoleColor = ConsoleAssembly::System.ConsoleColor;
using ConsoleKeyInfo = ConsoleAssembly::System.ConsoleKeyInfo;
using ConsolePal = ConsoleAssembly::System.ConsolePal;
using ConsoleStream = ConsoleAssembly::System.IO.ConsoleStream;
using ConsoleUtils = ConsoleAssembly::System.ConsoleUtils;
using SyncTextReader = ConsoleAssembly::System.IO.SyncTextReader;

namespace Redline.Runtime;

[Replaces("System.ConsolePal", Assembly = "System.Console")]
internal static class ConsolePalReplacements
{
    [Replace(".cctor")]
    public static void Initialize() => ConsolePal.s_trackedForegroundColor = ConsolePal.s_trackedBackgroundColor = (ConsoleColor)(-1);

    /// <summary>The terminal needs no setting up.</summary>
    [Replace]
    public static void EnsureConsoleInitialized() { }

    [Replace]
    public static Encoding GetConsoleEncoding() => Encoding.Default;

    [Replace]
    public static Stream OpenStandardInput() => new StandardStream(FileAccess.Read, Machine.Stdin);

    [Replace]
    public static Stream OpenStandardOutput() => new StandardStream(FileAccess.Write, Machine.Stdout);

    [Replace]
    public static Stream OpenStandardError() => new StandardStream(FileAccess.Write, Machine.Stderr);

    [Replace]
    public static TextReader GetOrCreateReader() => SyncTextReader.GetSynchronizedTextReader(
        new StreamReader(OpenStandardInput(), Console.InputEncoding, detectEncodingFromByteOrderMarks: false, bufferSize: 4096, leaveOpen: true));

    [Replace]
    public static ConsoleKeyInfo ReadKey(bool intercept)
    {
        if (Console.IsInputRedirected)
        {
            throw new InvalidOperationException(ConsoleAssembly::System.SR.InvalidOperation_ConsoleReadKeyOnFile);
        }

        ConsoleKeyInfo key = Terminal.Keys.Read();
        if (!intercept && key.KeyChar != 0)
        {
            Console.Write(key.KeyChar);
        }

        return key;
    }

    [Replace("get_KeyAvailable")]
    public static bool IsKeyAvailable() => Terminal.Keys.Available;

    [Replace]
    public static (int, int) GetCursorPosition() => Console.IsInputRedirected || Console.IsOutputRedirected ? (0, 0) : Terminal.Keys.FindCursor();

    [Replace]
    public static void SetCursorPosition(int left, int top) => Terminal.Command("\e[" + (top + 1) + ";" + (left + 1) + "H");

    [Replace("set_CursorVisible")]
    public static void SetCursorVisible(bool value) => Terminal.Command(value ? "\e[?25h" : "\e[?25l");

    [Replace("set_Title")]
    public static void SetTitle(string value) => Terminal.Command("\e]0;" + value + "\a");

    [Replace]
    public static void Clear() => Terminal.Command("\e[H\e[2J\e[3J");

    [Replace]
    public static void Beep() => Terminal.Command("\a");

    [Replace]
    public static void GetWindowSize(out int width, out int height) => (width, height) = Terminal.Size;

    [Replace]
    public static void WriteSetColorString(bool foreground, ConsoleColor color)
    {
        // The escape sequences count red first, and ConsoleColor blue.
        int bits = (int)color, code = (foreground ? 30 : 40) + (bits >= 8 ? 60 : 0) + (bits >> 2 & 1) + (bits & 2) + ((bits & 1) << 2);
        if (ConsoleUtils.EmitAnsiColorCodes)
        {
            Terminal.Write("\e[" + code + "m");
        }
    }

    [Replace]
    public static void WriteResetColorString()
    {
        if (ConsoleUtils.EmitAnsiColorCodes)
        {
            Terminal.Write("\e[39;49m");
        }
    }

    private sealed class StandardStream(FileAccess access, int stream) : ConsoleStream(access)
    {
        public override int Read(Span<byte> buffer)
        {
            Terminal.SetRaw(false);
            return CanRead ? Machine.Read(buffer) : throw new NotSupportedException(SR.NotSupported_UnreadableStream);
        }

        public override void Write(ReadOnlySpan<byte> buffer) =>
            Machine.Write(CanWrite ? stream : throw new NotSupportedException(SR.NotSupported_UnwritableStream), buffer);
    }
}
