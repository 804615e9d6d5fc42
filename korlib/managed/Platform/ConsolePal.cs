extern alias ConsoleAssembly;

using System;
using System.IO;
using System.Text;
using ConsoleColor = ConsoleAssembly::System.ConsoleColor;
using ConsolePal = ConsoleAssembly::System.ConsolePal;
using ConsoleStream = ConsoleAssembly::System.IO.ConsoleStream;

namespace Redline.Runtime;

[Replaces("System.ConsolePal", Assembly = "System.Console")]
internal static class ConsolePalReplacements
{
    [Replace(".cctor")]
    public static void Initialize() => ConsolePal.s_trackedForegroundColor = ConsolePal.s_trackedBackgroundColor = (ConsoleColor)(-1);

    /// <summary>There is no terminal to set up.</summary>
    [Replace]
    public static void EnsureConsoleInitialized() { }

    [Replace]
    public static Encoding GetConsoleEncoding() => Encoding.Default;

    [Replace]
    public static Stream OpenStandardInput() => new StandardStream(FileAccess.Read, 0);

    [Replace]
    public static Stream OpenStandardOutput() => new StandardStream(FileAccess.Write, Machine.Stdout);

    [Replace]
    public static Stream OpenStandardError() => new StandardStream(FileAccess.Write, Machine.Stderr);

    /// <summary>What .NET answers between pipes, from an ordinary terminal's description.</summary>
    [Replace]
    public static void GetWindowSize(out int width, out int height) => (width, height) = (80, 24);

    private sealed class StandardStream(FileAccess access, int stream) : ConsoleStream(access)
    {
        public override int Read(Span<byte> buffer) => CanRead ? Machine.Read(buffer) : throw new NotSupportedException(SR.NotSupported_UnreadableStream);

        public override void Write(ReadOnlySpan<byte> buffer) =>
            Machine.Write(CanWrite ? stream : throw new NotSupportedException(SR.NotSupported_UnwritableStream), buffer);
    }
}
