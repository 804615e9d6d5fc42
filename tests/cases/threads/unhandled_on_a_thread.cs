// An exception that leaves any thread raises UnhandledException there, and ends the program.
using System;
using System.Threading;

AppDomain.CurrentDomain.UnhandledException += (_, e) => Console.WriteLine($"{Thread.CurrentThread.Name}: {((Exception)e.ExceptionObject).Message}");
Thread thread = new(() => throw new InvalidOperationException("nobody catches this")) { Name = "worker", IsBackground = true };
thread.Start();
thread.Join();
Console.WriteLine("not reached");
