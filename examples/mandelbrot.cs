// Draws the Mandelbrot set on the screen, on all CPUs. Try it with: redline run examples/mandelbrot.cs --display --cpus 2
using Redline.Hardware;

const int Limit = 100;
Framebuffer screen = Framebuffer.Open();
uint[] palette = [.. Enumerable.Range(0, Limit + 1).Select(Shade)];
double step = 2.4 / screen.Height;

Parallel.For(0, screen.Height, y =>
{
    Span<uint> row = screen.Row(y);
    for (int x = 0; x < row.Length; x++)
    {
        row[x] = palette[Escape((x - screen.Width / 2) * step - 0.6, (y - screen.Height / 2) * step)];
    }
});

Console.WriteLine($"Drawn at {screen.Width} by {screen.Height}. Press Enter to leave.");
Console.ReadLine();

// Points in the set are black, and those near it glow red and then white.
uint Shade(int steps)
{
    double heat = steps == Limit ? 0 : 3 * Math.Sqrt((double)steps / Limit);
    return screen.Color(Channel(heat * 0.8 - 0.25), Channel(heat - 1.3), Channel(heat - 2));
}

static byte Channel(double level) => (byte)(255 * Math.Clamp(level, 0, 1));

static int Escape(double real, double imaginary)
{
    int steps = 0;
    for (double x = 0, y = 0; steps < Limit && x * x + y * y <= 4; steps++)
    {
        (x, y) = (x * x - y * y + real, 2 * x * y + imaginary);
    }

    return steps;
}
