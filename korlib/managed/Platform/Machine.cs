using System;
using System.IO;
using System.Threading;

namespace Redline.Runtime;

/// <summary>The kernel's streams, clocks and start-up data.</summary>
internal static unsafe class Machine
{
    public const int Stdin = 0;
    public const int Stdout = 1;
    public const int Stderr = 2;

    public static void Write(int stream, ReadOnlySpan<byte> bytes)
    {
        fixed (byte* data = bytes)
        {
            if (Write(stream, new KernelString(data, bytes.Length)) is int errno and not 0)
            {
                throw new IOException(Errno.Text(errno), errno);
            }
        }
    }

    /// <summary>Waits for standard input, and returns 0 at its end, or -1 if none came in time.</summary>
    public static int Read(Span<byte> buffer, int milliseconds = Timeout.Infinite)
    {
        fixed (byte* data = buffer)
        {
            return (int)Read(new KernelSlice<byte>(data, buffer.Length), milliseconds);
        }
    }

    /// <summary>Decodes strings that each end with a NUL.</summary>
    public static string[] Split(KernelString joined)
    {
        int count = 0;
        for (nint i = 0; i < joined.Length; i++)
        {
            count += joined.Data[i] == 0 ? 1 : 0;
        }

        string[] strings = new string[count];
        byte* next = joined.Data;
        for (int i = 0; i < strings.Length; i++)
        {
            int length = string.strlen(next);
            strings[i] = new KernelString(next, length).ToString();
            next += length + 1;
        }

        return strings;
    }

    [Kernel("machine.Arguments")]
    public static extern KernelString Arguments();

    [Kernel("machine.Environment")]
    public static extern KernelString Environment();

    [Kernel("sys.Properties")]
    public static extern KernelSlice<Property> Properties();

    /// <summary>Nanoseconds on a clock that never goes back.</summary>
    [Kernel("machine.Now")]
    public static extern long Now();

    [Kernel("machine.CoarseNow")]
    public static extern long CoarseNow();

    /// <summary>Nanoseconds since the start of 1970.</summary>
    [Kernel("machine.WallClock")]
    public static extern long WallClock();

    [Kernel("machine.Random")]
    public static extern bool Random(KernelSlice<byte> buffer);

    [Kernel("sys.WeakRandom")]
    public static extern void WeakRandom(KernelSlice<byte> buffer);

    [Kernel("machine.TotalMemory")]
    public static extern nuint TotalMemory();

    [Kernel("machine.AvailableMemory")]
    public static extern nuint AvailableMemory();

    [Kernel("sched.CPUCount")]
    public static extern nint CpuCount();

    [Kernel("sched.BusyCPUs")]
    public static extern nint BusyCpus();

    /// <summary>Blocks until some of a set of signals have come, and returns them.</summary>
    [Kernel("sched.AwaitSignals")]
    public static extern ulong AwaitSignals(ulong signals);

    [Kernel("machine.Exit")]
    public static extern void Exit(int code);

    [Kernel("machine.Write")]
    private static extern int Write(int stream, KernelString text);

    [Kernel("sys.Read")]
    private static extern nint Read(KernelSlice<byte> buffer, int milliseconds);

    /// <summary>The kernel's abi.Property.</summary>
    internal readonly struct Property(KernelString name, KernelString value)
    {
        public readonly KernelString Name = name;
        public readonly KernelString Value = value;
    }
}
