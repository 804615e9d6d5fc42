// Waits for Ctrl-C, which it survives, or SIGTERM, which it does not.
using System.Runtime.InteropServices;

if (args is ["crash"]) throw new Exception("as asked");
using ManualResetEventSlim pressed = new();
using PosixSignalRegistration? terminate = args is ["careless"] ? null : PosixSignalRegistration.Create(PosixSignal.SIGTERM, context => Console.WriteLine(context.Signal));
if (terminate is not null)
{
    Console.CancelKeyPress += (_, press) =>
    {
        press.Cancel = true;
        Console.WriteLine(press.SpecialKey);
        pressed.Set();
    };
}

Console.WriteLine("waiting");
pressed.Wait(TimeSpan.FromHours(1));
return 7;
