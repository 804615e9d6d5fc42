using System;

namespace Redline.Runtime;

/// <summary>What the library Redline.Hardware imports.</summary>
internal static unsafe class HardwareImports
{
    [Import("Redline_RequireDevices")]
    public static void RequireDevices()
    {
        if (!HasDevices())
        {
            throw new PlatformNotSupportedException("Redline.Hardware needs --target pc.");
        }
    }

    [Import("Redline_ReadPort")]
    public static uint ImportReadPort(uint port, uint size)
    {
        RequireDevices();
        return ReadPort(port, size);
    }

    [Import("Redline_WritePort")]
    public static void ImportWritePort(uint port, uint size, uint value)
    {
        RequireDevices();
        WritePort(port, size, value);
    }

    [Import("Redline_AccessConfiguration")]
    public static uint ImportAccessConfiguration(uint place, int write, uint value) => AccessConfiguration(place, write != 0, value);

    [Import("Redline_MapDevice")]
    public static nint ImportMapDevice(ulong physical, ulong size) => MapDevice(physical, size);

    [Import("Redline_AllocateContiguous")]
    public static nint ImportAllocateContiguous(ulong size, ulong limit, ulong* physical)
    {
        Pair pages = AllocateContiguous(size, limit);
        *physical = pages.Second;
        return (nint)pages.First;
    }

    [Import("Redline_FreeContiguous")]
    public static void ImportFreeContiguous(ulong physical, ulong size) => FreeContiguous(physical, size);

    [Import("Redline_NewSignal")]
    public static int ImportNewSignal() => NewSignal();

    [Import("Redline_FreeSignal")]
    public static void ImportFreeSignal(int signal) => FreeSignal(signal);

    [Import("Redline_RaiseSignal")]
    public static void ImportRaiseSignal(int signal) => Raise(signal);

    [Import("Redline_AwaitSignal")]
    public static void ImportAwaitSignal(int signal) => Machine.AwaitSignals(1UL << signal);

    [Import("Redline_InterruptMessage")]
    public static uint ImportInterruptMessage(int signal, uint* data)
    {
        Message message = InterruptMessage(signal);
        *data = message.Data;
        return message.Address;
    }

    [Import("Redline_EnableLine")]
    public static int ImportEnableLine(int line, int signal) => EnableLine(line, signal) ? 1 : 0;

    [Import("Redline_TakeScreen")]
    public static void ImportTakeScreen(Screen* screen) => *screen = TakeScreen();

    [Kernel("machine.HasDevices")]
    private static extern bool HasDevices();

    [Kernel("sys.ReadPort")]
    private static extern uint ReadPort(uint port, uint size);

    [Kernel("sys.WritePort")]
    private static extern void WritePort(uint port, uint size, uint value);

    [Kernel("machine.AccessConfiguration")]
    private static extern uint AccessConfiguration(uint place, bool write, uint value);

    [Kernel("machine.MapDevice")]
    private static extern nint MapDevice(ulong physical, ulong size);

    [Kernel("machine.AllocateContiguous")]
    private static extern Pair AllocateContiguous(ulong size, ulong limit);

    [Kernel("machine.FreeContiguous")]
    private static extern void FreeContiguous(ulong physical, ulong size);

    [Kernel("sys.NewSignal")]
    private static extern int NewSignal();

    [Kernel("sys.FreeSignal")]
    private static extern void FreeSignal(int signal);

    [Kernel("abi.Raise")]
    private static extern void Raise(int signal);

    [Kernel("machine.InterruptMessage")]
    private static extern Message InterruptMessage(int signal);

    [Kernel("machine.EnableLine")]
    private static extern bool EnableLine(int line, int signal);

    [Kernel("machine.TakeScreen")]
    private static extern Screen TakeScreen();

    /// <summary>The kernel's abi.Framebuffer.</summary>
    internal readonly record struct Screen(nint Address, int Width, int Height, int Stride, int Format);

    private readonly record struct Pair(ulong First, ulong Second);

    private readonly record struct Message(uint Address, uint Data);
}
