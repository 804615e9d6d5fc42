// Environment variables, the exit code, clocks, and what the console says of itself between pipes.
using System;
using System.Diagnostics;
using System.Threading;

const string Name = "REDLINE_CASE_VARIABLE";
Console.WriteLine(Environment.GetEnvironmentVariable(Name) ?? "unset");
Environment.SetEnvironmentVariable(Name, "first");
Environment.SetEnvironmentVariable(Name, "a=é");
Console.WriteLine(Environment.GetEnvironmentVariable(Name) + " " + Environment.GetEnvironmentVariables()[Name]);
Console.WriteLine(Environment.ExpandEnvironmentVariables($"<%{Name}%>"));
Environment.SetEnvironmentVariable(Name, "");
Console.WriteLine($"[{Environment.GetEnvironmentVariable(Name)}] {Environment.GetEnvironmentVariables().Contains(Name)}");
Environment.SetEnvironmentVariable(Name, null);
Console.WriteLine(Environment.GetEnvironmentVariables().Contains(Name));
Console.WriteLine($"{args.Length} {Environment.GetCommandLineArgs().Length} {Environment.ProcessorCount > 0}");

long started = Stopwatch.GetTimestamp();
Thread.Sleep(5);
Console.WriteLine($"{Stopwatch.GetElapsedTime(started).TotalMilliseconds >= 4} {DateTime.Now.Year >= 2025}");

Console.ForegroundColor = ConsoleColor.Red;
Console.WriteLine($"{Console.ForegroundColor} {Console.BackgroundColor} {Console.IsOutputRedirected} {Console.OutputEncoding.WebName}");
Console.ResetColor();
Console.CancelKeyPress += (_, e) => e.Cancel = true;

AppDomain.CurrentDomain.ProcessExit += (_, _) =>
{
    Console.WriteLine("exiting with " + Environment.ExitCode);
    Environment.ExitCode = 0;
};
try
{
    Environment.Exit(3);
}
finally
{
    Console.WriteLine("not reached");
}
