using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Redline.Runtime;

/// <summary>The imports behind <see cref="PosixSignalRegistration"/>, and so behind Console.CancelKeyPress.</summary>
internal static unsafe class Signals
{
    private static delegate* unmanaged<int, PosixSignal, int> s_handler;
    private static Thread? s_listener;

    /// <summary>Linux's numbers for SIGHUP, SIGINT, SIGQUIT and SIGTERM, which PosixSignal counts down from -1.</summary>
    private static ReadOnlySpan<byte> Numbers => [1, 2, 3, 15];

    [Import("SystemNative_InitializeTerminalAndSignalHandling")]
    public static int Initialize() => 1;

    [Import("SystemNative_SetPosixSignalHandler")]
    public static void SetHandler(delegate* unmanaged<int, PosixSignal, int> handler) => s_handler = handler;

    [Import("SystemNative_GetPlatformSignalNumber")]
    public static int NumberOf(PosixSignal signal) => (uint)~(int)signal < Numbers.Length ? Numbers[~(int)signal] : 0;

    /// <summary>The class library holds a lock when it calls this.</summary>
    [Import("SystemNative_EnablePosixSignalHandling")]
    public static int Enable(int number)
    {
        if (s_listener is null)
        {
            Thread listener = new(Listen) { IsBackground = true };
            listener.UnsafeStart();
            s_listener = listener;
        }

        Catch(number, true);
        return 1;
    }

    [Import("SystemNative_DisablePosixSignalHandling")]
    public static void Disable(int number) => Catch(number, false);

    [Import("SystemNative_HandleNonCanceledPosixSignal")]
    public static void Terminate(int number) => Machine.Exit(128 + number);

    private static void Listen()
    {
        const ulong AllOfLinux = 0xFFFF;
        while (true)
        {
            ulong came = Machine.AwaitSignals(AllOfLinux);
            for (int i = 0; i < Numbers.Length; i++)
            {
                if ((came >> Numbers[i] & 1) != 0 && s_handler(Numbers[i], (PosixSignal)~i) == 0)
                {
                    Terminate(Numbers[i]);
                }
            }
        }
    }

    [Kernel("machine.CatchSignal")]
    private static extern void Catch(int number, bool isCaught);
}
