using System;

enum Colour { Red, Green = -2 }

struct Point
{
    public int X;
    public double Y;
}

class Node
{
    public string Name { get; set; } = "tail";
    public Node? Next;
}

class Program
{
    static int Add(int left, ref Point point, string label)
    {
        int sum = left + point.X;
        Console.WriteLine(label);
        return sum;
    }

    static int Twice(int value) => 2 * Fail(value);

    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    static int Fail(int value) => throw new InvalidOperationException(value.ToString());

    static void Main()
    {
        var point = new Point { X = 3, Y = 0.5 };
        var node = new Node { Name = "head", Next = new Node() };
        long[] numbers = [10, 20, 30];
        var colour = Colour.Green;
        for (int i = 0; i < 2; i++)
        {
            numbers[i] += Add(i, ref point, node.Name);
        }

        for (char i = 'a'; i < 'b'; i++)
        {
            Console.WriteLine($"{i} {colour}");
        }

        int shared = 7;
        try
        {
            Console.WriteLine(Twice(shared));
        }
        catch (Exception error) when (shared++ > 0)
        {
            Console.WriteLine(error.Message);
        }
    }
}
