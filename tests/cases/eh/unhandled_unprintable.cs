// The UnhandledException event survives a handler that throws, and sees an exception whose ToString throws.
using System;

class Unprintable : Exception
{
    public override string ToString() => throw new NotSupportedException();
}

static class Program
{
    static void Main()
    {
        AppDomain.CurrentDomain.UnhandledException += (_, _) => throw new FormatException();
        AppDomain.CurrentDomain.UnhandledException += (_, e) => Console.WriteLine("event " + e.ExceptionObject.GetType());
        AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine("process exit");
        try
        {
            throw new Unprintable();
        }
        finally
        {
            try { throw new FormatException("inside"); }
            catch (FormatException e) { Console.WriteLine("finally caught " + e.Message); }
        }
    }
}
