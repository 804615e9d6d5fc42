extern alias ConsoleAssembly;

using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using ConsoleKeyInfo = ConsoleAssembly::System.ConsoleKeyInfo;
using KeyParser = ConsoleAssembly::System.IO.KeyParser;
using TerminalFormatStrings = ConsoleAssembly::System.TerminalFormatStrings;

namespace Redline.Runtime;

/// <summary>The terminal, which is taken to be like xterm. It edits lines by itself, and is raw while keys are read.</summary>
internal static unsafe class Terminal
{
    private const char Escape = '\e';

    public static bool Has(int stream) => (Describe().Streams >> stream & 1) != 0;

    public static (int Width, int Height) Size => Describe() is { Columns: > 0 } size ? (size.Columns, size.Rows) : (80, 24);

    /// <summary>Sends an escape sequence, if output goes to a terminal.</summary>
    public static void Command(string sequence)
    {
        if (Has(Machine.Stdout))
        {
            Write(sequence);
        }
    }

    public static void Write(string text) => Machine.Write(Machine.Stdout, Encoding.UTF8.GetBytes(text));

    [Kernel("machine.SetRawInput")]
    public static extern void SetRaw(bool raw);

    [Kernel("machine.Terminal")]
    private static extern Description Describe();

    /// <summary>The kernel's abi.Terminal.</summary>
    private readonly struct Description(int streams, int columns, int rows)
    {
        public readonly int Streams = streams;
        public readonly int Columns = columns;
        public readonly int Rows = rows;
    }

    /// <summary>What has been typed in raw mode.</summary>
    internal static class Keys
    {
        private static readonly List<char> s_typed = [];
        private static readonly Decoder s_decoder = Encoding.UTF8.GetDecoder();
        private static readonly TerminalFormatStrings s_noDescription = DescribeNoKeys();

        public static bool Available
        {
            get
            {
                lock (s_typed)
                {
                    return s_typed.Count > 0 || Receive(0);
                }
            }
        }

        public static ConsoleKeyInfo Read()
        {
            const byte RubOut = 0x7F;
            const int SequenceMilliseconds = 20;
            lock (s_typed)
            {
                if (s_typed.Count == 0 && !Receive(Timeout.Infinite))
                {
                    return default;
                }

                // A serial line brings the bytes of one key at different times.
                while (IsUnfinished() && Receive(SequenceMilliseconds))
                {
                }

                int used = 0;
                ConsoleKeyInfo key = KeyParser.Parse([.. s_typed], s_noDescription, 0, RubOut, ref used, s_typed.Count);
                s_typed.RemoveRange(0, used);
                return key;
            }
        }

        /// <summary>Asks the terminal, which types its answer among the user's keys.</summary>
        public static (int Left, int Top) FindCursor()
        {
            const int AnswerMilliseconds = 2000;
            lock (s_typed)
            {
                SetRaw(true);
                Write("\e[6n");
                while (Receive(AnswerMilliseconds))
                {
                    for (int start = s_typed.IndexOf(Escape); start >= 0; start = s_typed.IndexOf(Escape, start + 1))
                    {
                        int end = s_typed.IndexOf('R', start);
                        if (end > start + 2 && new string([.. s_typed[(start + 2)..end]]).Split(';') is [string row, string column] &&
                            int.TryParse(row, out int top) && int.TryParse(column, out int left))
                        {
                            s_typed.RemoveRange(start, end + 1 - start);
                            return (left - 1, top - 1);
                        }
                    }
                }

                return (0, 0);
            }
        }

        private static bool IsUnfinished() => s_typed is [Escape] or [Escape, '[' or 'O'] or [Escape, '[', .., < '@'];

        private static bool Receive(int milliseconds)
        {
            Span<byte> bytes = stackalloc byte[64];
            Span<char> characters = stackalloc char[bytes.Length + 1];
            SetRaw(true);
            for (int count; (count = Machine.Read(bytes, milliseconds)) > 0;)
            {
                if (s_decoder.GetChars(bytes[..count], characters, flush: false) is int decoded and > 0)
                {
                    s_typed.AddRange(characters[..decoded]);
                    return true;
                }
            }

            return false;
        }

        /// <summary>The parser knows xterm's keys without terminfo's help.</summary>
        private static TerminalFormatStrings DescribeNoKeys()
        {
            var description = Unsafe.As<TerminalFormatStrings>(Allocation.New(Intrinsics.Allocatable(typeof(TerminalFormatStrings))));
            Unsafe.AsRef(in description.KeyFormatToConsoleKey) = new(StringComparer.Ordinal);
            return description;
        }
    }
}
