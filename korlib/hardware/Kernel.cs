using System.Runtime.InteropServices;

namespace Redline.Hardware;

/// <summary>Redline's compiler binds these to its kernel.</summary>
internal static unsafe class Kernel
{
    public const int PageSize = 4096;

    private const string Library = "redline";

    public static ulong RoundToPages(ulong size) => checked(size + PageSize - 1) / PageSize * PageSize;

    [DllImport(Library, EntryPoint = "Redline_RequireDevices")]
    public static extern void RequireDevices();

    [DllImport(Library, EntryPoint = "Redline_ReadPort")]
    public static extern uint ReadPort(uint port, uint size);

    [DllImport(Library, EntryPoint = "Redline_WritePort")]
    public static extern void WritePort(uint port, uint size, uint value);

    [DllImport(Library, EntryPoint = "Redline_AccessConfiguration")]
    public static extern uint AccessConfiguration(uint place, int write, uint value);

    [DllImport(Library, EntryPoint = "Redline_MapDevice")]
    public static extern byte* MapDevice(ulong physical, ulong size);

    [DllImport(Library, EntryPoint = "Redline_AllocateContiguous")]
    public static extern byte* AllocateContiguous(ulong size, ulong limit, ulong* physical);

    [DllImport(Library, EntryPoint = "Redline_FreeContiguous")]
    public static extern void FreeContiguous(ulong physical, ulong size);

    [DllImport(Library, EntryPoint = "Redline_NewSignal")]
    public static extern int NewSignal();

    [DllImport(Library, EntryPoint = "Redline_FreeSignal")]
    public static extern void FreeSignal(int signal);

    [DllImport(Library, EntryPoint = "Redline_RaiseSignal")]
    public static extern void RaiseSignal(int signal);

    [DllImport(Library, EntryPoint = "Redline_AwaitSignal")]
    public static extern void AwaitSignal(int signal);

    [DllImport(Library, EntryPoint = "Redline_InterruptMessage")]
    public static extern uint InterruptMessage(int signal, uint* data);

    [DllImport(Library, EntryPoint = "Redline_EnableLine")]
    public static extern int EnableLine(int line, int signal);

    [DllImport(Library, EntryPoint = "Redline_TakeScreen")]
    public static extern void TakeScreen(Screen* screen);

    internal readonly record struct Screen(nint Address, int Width, int Height, int Stride, int Format);
}
