using System;

namespace Redline.Hardware;

/// <summary>The screen's pixels, from the top left.</summary>
public sealed unsafe class Framebuffer
{
    private readonly Kernel.Screen _screen;

    private Framebuffer(Kernel.Screen screen) => _screen = screen;

    /// <summary>The pixels in a row.</summary>
    public int Width => _screen.Width;

    /// <summary>The number of rows.</summary>
    public int Height => _screen.Height;

    /// <summary>Takes the screen from the console, and makes it black. Writing to standard error gives it back, so a crash can be read.</summary>
    /// <remarks>The mode is the one that UEFI or the boot loader left, or else 800 by 600 on the display that QEMU, Bochs and VirtualBox emulate.</remarks>
    /// <exception cref="NotSupportedException">The machine has no such screen.</exception>
    public static Framebuffer Open()
    {
        Kernel.RequireDevices();
        Kernel.Screen screen;
        Kernel.TakeScreen(&screen);
        return screen.Address != 0 ? new Framebuffer(screen) : throw new NotSupportedException("The machine has no framebuffer. Try redline run --display.");
    }

    /// <summary>Makes a pixel in this screen's format.</summary>
    public uint Color(byte red, byte green, byte blue) => (uint)(_screen.Format == 0 ? blue << 16 | green << 8 | red : red << 16 | green << 8 | blue);

    /// <summary>The pixels of one row. Writing them draws at once; reading them is slow on real hardware.</summary>
    public Span<uint> Row(int y)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(y);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(y, Height);
        return new Span<uint>((uint*)_screen.Address + ((long)y * _screen.Stride), Width);
    }

    /// <summary>Fills the part of a rectangle that is on the screen with a <see cref="Color"/>.</summary>
    public void Fill(int left, int top, int width, int height, uint color)
    {
        int start = Math.Max(left, 0), end = (int)Math.Clamp((long)left + width, 0, Width);
        for (int y = Math.Max(top, 0); start < end && y < Math.Min((long)top + height, Height); y++)
        {
            Row(y)[start..end].Fill(color);
        }
    }
}
