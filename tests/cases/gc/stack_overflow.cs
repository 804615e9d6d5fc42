// Endless recursion, here with a reference in every frame, ends the program without running handlers.
using System;

static class Program
{
    static int Descend(int[] above)
    {
        int[] here = [above[0] + 1];
        return Descend(here) + here[0];
    }

    static void Main()
    {
        Console.WriteLine("descending");
        try
        {
            Descend([0]);
        }
        catch (Exception)
        {
            Console.WriteLine("caught");
        }
        finally
        {
            Console.WriteLine("finally");
        }
    }
}
