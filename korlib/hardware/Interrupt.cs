using System;
using System.Threading;

namespace Redline.Hardware;

/// <summary>Calls a handler after each of a device's interrupts, until it is disposed.</summary>
/// <remarks>
/// The handler runs on a background thread of its own, so it may allocate, block and throw. An exception that leaves it is unhandled,
/// as on any thread. Interrupts that come while it runs lead to one more call, not one each.
/// </remarks>
public sealed class Interrupt : IDisposable
{
    private const int NoSignal = 64;
    private const int IsaLines = 16;

    private static int s_isaLinesInUse;

    private readonly int _signal;
    private readonly Action _disable;
    private readonly Thread _thread;
    private int _disposed;

    /// <param name="handler">The user's handler.</param>
    /// <param name="enable">Lets the device raise a signal. It is called first, and again after each interrupt if <paramref name="rearm"/>.</param>
    /// <param name="disable">Undoes that.</param>
    /// <param name="rearm">Whether the kernel may mask the interrupt when it comes.</param>
    internal Interrupt(Action handler, Action<int> enable, Action disable, bool rearm)
    {
        ArgumentNullException.ThrowIfNull(handler);
        _disable = disable;
        _signal = Kernel.NewSignal();
        if (_signal == NoSignal)
        {
            throw new InvalidOperationException("Every interrupt vector is in use.");
        }

        _thread = new Thread(() => Serve(handler, rearm ? enable : null)) { IsBackground = true, Name = "Interrupt" };
        try
        {
            enable(_signal);
            _thread.Start();
        }
        catch
        {
            Release();
            throw;
        }
    }

    /// <summary>Handles an ISA interrupt line, from 0 to 15. For a PCI device, see <see cref="PciDevice.OnInterrupt"/>.</summary>
    /// <exception cref="InvalidOperationException">The line has a handler already.</exception>
    /// <exception cref="NotSupportedException">The firmware lists no I/O APIC.</exception>
    public static Interrupt OnIsaLine(int line, Action handler)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(line);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(line, IsaLines);
        ArgumentNullException.ThrowIfNull(handler);
        Kernel.RequireDevices();
        if ((Interlocked.Or(ref s_isaLinesInUse, 1 << line) >> line & 1) != 0)
        {
            throw new InvalidOperationException($"Line {line} has a handler already.");
        }

        return new Interrupt(handler, Enable, Disable, rearm: true);

        void Enable(int signal)
        {
            if (Kernel.EnableLine(line, signal) == 0)
            {
                throw new NotSupportedException("The machine has no I/O APIC.");
            }
        }

        void Disable()
        {
            _ = Kernel.EnableLine(line, 0);
            Interlocked.And(ref s_isaLinesInUse, ~(1 << line));
        }
    }

    /// <summary>Turns the interrupt off. Unless the handler itself calls this, it waits for a call under way to return.</summary>
    public void Dispose()
    {
        if (Interlocked.Exchange(ref _disposed, 1) == 0)
        {
            Kernel.RaiseSignal(_signal);
        }

        if (Thread.CurrentThread != _thread)
        {
            _thread.Join();
        }
    }

    private void Serve(Action handler, Action<int>? rearm)
    {
        for (Kernel.AwaitSignal(_signal); Volatile.Read(ref _disposed) == 0; Kernel.AwaitSignal(_signal))
        {
            handler();
            rearm?.Invoke(_signal);
        }

        Release();
    }

    private void Release()
    {
        _disable();
        Kernel.FreeSignal(_signal);
    }
}
