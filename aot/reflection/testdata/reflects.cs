using System;
using System.Runtime.InteropServices;

Type named = args.Length > 0 ? typeof(Version) : typeof(Order);
Console.WriteLine(named.GetMethod(args[0])!.Invoke(new Order(), null));
Console.WriteLine(named.GetCustomAttributes(false).Length);
Console.WriteLine(typeof(Box<>).MakeGenericType(named));
Console.WriteLine(Marshal.SizeOf<Packet>() + Marshal.SizeOf<Odd>());
Console.WriteLine("DaysInMonth");

enum Wide : long { Far = 1L << 40 }

class NoteAttribute(Wide distance, Type[] types) : Attribute
{
    public object? Boxed { get; set; } = (distance, types);
    public char Letter { get; set; }
    public double[]? Weights { get; set; }
}

[Note(Wide.Far, [typeof(Guid)], Boxed = (short)-3, Letter = 'x', Weights = [1.5, 2.5])]
class Order
{
    public DateTime Placed { get; set; }

    void NeverCalled() { }
}

class Box<T> where T : ICloneable;

[StructLayout(LayoutKind.Sequential, Pack = 2)]
struct Packet
{
    public byte Kind;
    public bool IsLast;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public long[] Words;
}

struct Odd
{
    public object Anything;
}
