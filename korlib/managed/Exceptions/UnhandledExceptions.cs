using System;
using System.Diagnostics.CodeAnalysis;
using System.Text.Unicode;

namespace Redline.Runtime;

/// <summary>The ways in which managed code ends a program abnormally.</summary>
internal static unsafe class UnhandledExceptions
{
    /// <summary>The kernel's abi.ExitAbort.</summary>
    private const int ExitAbort = 134;

    /// <summary>The first managed frame of Main, of a thread and of a finalizer.</summary>
    /// <remarks>
    /// The unwinder has no notion of an unhandled exception. The report is this filter, so it comes after every other filter and
    /// before any finally block, and the program stops after them all. That is .NET's order.
    /// </remarks>
    [Export("upcall.run")]
    private static nint Run(delegate*<nint, nint, nint> function, nint argument)
    {
        try
        {
            return function(argument, 0);
        }
        catch (Exception exception) when (Report(exception))
        {
            Abort();
            return 0;
        }
    }

    /// <summary>Raises AppDomain.UnhandledException and prints the exception.</summary>
    /// <returns>True, so as to serve as a filter.</returns>
    public static bool Report(Exception exception)
    {
        AppContext.OnUnhandledException(exception);
        Write("Unhandled exception. ");
        WriteLine(exception);
        return true;
    }

    /// <summary>Where a fault outside the null guard continues. As in .NET, nothing can catch it.</summary>
    [Export("unwind.ReportAccessViolation")]
    [DoesNotReturn]
    private static void ReportAccessViolation()
    {
        Write("Fatal error.\nSystem.AccessViolationException: ");
        Write(SR.Arg_AccessViolationException);
        Write("\n");
        Unwinder.PrintCurrentFrames();
        Abort();
    }

    [DoesNotReturn]
    public static void FailFast(string? message, Exception? exception, string? source)
    {
        Write("Process terminated.\n");
        foreach (string? line in (ReadOnlySpan<string?>)[source, message])
        {
            if (!string.IsNullOrEmpty(line))
            {
                Write(line);
                Write("\n");
            }
        }

        Unwinder.PrintCurrentFrames();
        if (exception is not null && source is null)
        {
            WriteLine(exception);
        }

        Abort();
    }

    /// <summary>Prints an exception whose ToString may throw, or find no memory.</summary>
    private static void WriteLine(Exception exception)
    {
        string text;
        try
        {
            text = exception.ToString();
        }
        catch (Exception)
        {
            while (exception.InnerException is Exception cause)
            {
                exception = cause;
            }

            text = exception is OutOfMemoryException ? "Out of memory." : "Cannot print exception string because Exception.ToString() failed.";
        }

        Write(text);
        Write("\n");
    }

    /// <summary>Writes on standard error, without Console and without allocating.</summary>
    private static void Write(ReadOnlySpan<char> text)
    {
        const int BufferSize = 512;
        byte* buffer = stackalloc byte[BufferSize];
        while (!text.IsEmpty)
        {
            Utf8.FromUtf16(text, new Span<byte>(buffer, BufferSize), out int read, out int written);
            Write(buffer, written);
            text = text[read..];
        }
    }

    [DoesNotReturn]
    private static void Abort() => Exit(ExitAbort);

    [Kernel("report.Text")]
    private static extern void Write(byte* text, nint length);

    [DoesNotReturn]
    [Kernel("machine.Exit")]
    private static extern void Exit(int code);
}
