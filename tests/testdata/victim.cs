// A little of every kind of metadata and CIL, with few calls into the class library so that it builds quickly.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Victims;

enum Colour : short { Red, Green = 5 }

delegate T Change<T>(T value);

interface IShape
{
    int Area { get; }
    int Twice() => 2 * Area;
    static virtual int Sides() => 0;
}

interface ISource<out T> { T Next(); }

abstract class Shape : IShape
{
    protected static readonly int[] Sizes = [2, 3, 5, 7, 11];
    public abstract int Area { get; }
    public virtual Shape Copy<T>(T hint) => this;
}

sealed class Square(int side) : Shape, ISource<Square>
{
    public override int Area => side * Sizes[side];
    public override Square Copy<T>(T hint) => new(hint is int size ? size : side);
    Square ISource<Square>.Next() => new(side + 1);
    ~Square() => Program.Total++;
}

class Node<T>(T value)
{
    public static int Count = Environment.TickCount & 0;
    public Link? Next;
    public T Value = value;

    public sealed class Link(T value) : Node<T>(value);
}

struct Point : IShape
{
    public int X;
    public double Y;
    public string Name;
    public readonly int Area => X + (int)Y + Name.Length;
    public static int Sides() => 1;
}

[StructLayout(LayoutKind.Explicit, Pack = 4, Size = 24)]
struct Union
{
    [FieldOffset(0)] public long Whole;
    [FieldOffset(4)] public float Half;
    [FieldOffset(8)] public object Other;
}

[InlineArray(4)]
struct Points { Point first; }

sealed class Failure(int code) : Exception { public int Code => code; }

static unsafe class Program
{
    public static long Total;
    [ThreadStatic] static int depth;

    static long Numbers(int a, long b, double c, uint d) => checked(a * b + (long)(c / 3) - (d >> 2) % 7) ^ ~(short)a;

    static int Choose(Colour colour, int n)
    {
        for (int i = 0; i < n; i++)
        {
            switch (i + (int)colour) { case 0: n--; break; case 1: continue; case 2: return i > 1 ? n : -n; case 3: n /= 2; break; }
        }
        return n;
    }

    static int Shapes(Shape shape) => shape.Copy(3).Area + ((IShape)shape).Twice() + (shape is ISource<Shape> source ? source.Next().Area : 0);

    static int Constrained<T>(T shape) where T : IShape => shape.Area + T.Sides();

    static int Structs(Point point)
    {
        Points points = default;
        points[point.X] = point;
        Union union = new() { Whole = point.X, Other = point };
        int? maybe = union.Other as int?;
        return ((Point)union.Other).X + points[1].X + (int)union.Half + (maybe ?? 2);
    }

    static int Arrays(int n)
    {
        var grid = new int[n, 2];
        object[] names = new string[n];
        (grid[1, 1], names[0]) = (n, "name");
        int* words = stackalloc int[n];
        fixed (int* first = new int[n]) *words = first[0] + sizeof(Colour);
        return grid[1, 1] + names.Length + words[0] + "bytes"u8[n];
    }

    static int Delegates(int n)
    {
        Change<int> change = value => value + n;
        delegate*<int, int> pointer = &Arrays;
        Node<int> node = new(n) { Next = new(Node<string>.Count) };
        return change(pointer(node.Value)) + node.Next.Value + (typeof(Node<>) == node.GetType() ? 1 : 0);
    }

    static int Handlers(int n)
    {
        try
        {
            try
            {
                lock (typeof(Program)) { if (++depth > 0) throw new Failure(n); }
            }
            catch (Failure e) when (e.Code > 5) { return 1; }
            catch (Failure) { throw; }
            finally { depth--; }
        }
        catch (Exception) { n++; }
        return n;
    }

    static int Main(string[] args)
    {
        int n = args.Length + 2;
        Point point = new() { X = 1, Y = n, Name = "point" };
        Total += Numbers(n, 3, 4, 5) + Choose(Colour.Red, n) + Shapes(new Square(n)) + Constrained(point);
        return (int)(Total + Structs(point) + Arrays(n) + Delegates(n) + Handlers(n));
    }
}
