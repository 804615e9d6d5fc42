// FailFast runs no filter, finally or event.
using System;

static class Program
{
    static void Main()
    {
        AppDomain.CurrentDomain.UnhandledException += (_, _) => Console.WriteLine("event");
        try
        {
            Console.WriteLine("before");
            Environment.FailFast("giving up", new FormatException());
        }
        catch (Exception) { Console.WriteLine("catch"); }
        finally { Console.WriteLine("finally"); }
    }
}
