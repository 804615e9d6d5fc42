using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

Shape shape = args.Length > 0 ? new Circle() : new Square();
Console.WriteLine(shape.Describe() + Choose<int>() + Early.Value + Late.Value + Endless<int>.Depth(args.Length));
if (args.Length > 1)
    Native.Missing();

static string Choose<T>()
{
    bool isText = typeof(T) == typeof(string);
    return isText || !Traits<T>.IsSmall ? Arms.Dead() : Arms.Live();
}

abstract class Shape
{
    public abstract string Describe();
    public virtual string NeverCalled() => "";
}

class Circle : Shape { public override string Describe() => "circle"; }
class Square : Shape { public override string Describe() => "square"; public override string NeverCalled() => "square"; }
class NeverMade : Shape { public override string Describe() => "never made"; }

static class Traits<T> { public static bool IsSmall => Unsafe.SizeOf<T>() <= 4; }

static class Arms
{
    public static string Live() => "live";
    public static string Dead() => "dead";
}

static class Early { public static readonly int Value = Math.Max(3, 4); }
static class Late { public static readonly int Value = Environment.TickCount; }

static class Endless<T>
{
    public static int Depth(int n) => n == 0 ? 0 : 1 + Endless<T[]>.Depth(n - 1);
}

static class Native
{
    [DllImport("absent")]
    public static extern void Missing();
}
