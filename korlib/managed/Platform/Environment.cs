using System;
using System.Collections;
using System.Threading;

namespace Redline.Runtime;

[Replaces("System.Environment")]
internal static class EnvironmentReplacements
{
    /// <summary>The kernel's abi.SettingPrefix.</summary>
    private const string SettingPrefix = "REDLINE_KERNEL_";

    /// <summary>Each is NAME=value. A change makes a new array, so readers need no lock.</summary>
    private static string[]? s_variables;

    private static string[] Variables
    {
        get
        {
            if (Volatile.Read(ref s_variables) is null)
            {
                Interlocked.CompareExchange(ref s_variables, Without(Machine.Split(Machine.Environment()), SettingPrefix), null);
            }

            return s_variables!;
        }
    }

    [Replace]
    [Replace("GetEnvironmentVariableCore_NoArrayPool")]
    public static string? GetEnvironmentVariableCore(string variable)
    {
        foreach (string pair in Variables)
        {
            if (pair.Length > variable.Length && pair.IndexOf('=') == variable.Length && pair.AsSpan().StartsWith(variable))
            {
                return pair[(variable.Length + 1)..];
            }
        }

        return null;
    }

    [Replace]
    public static void SetEnvironmentVariableCore(string variable, string? value)
    {
        string prefix = UpToNul(variable) + "=";
        string[] before, after;
        do
        {
            before = Variables;
            after = value is null ? Without(before, prefix) : [.. Without(before, prefix), prefix + UpToNul(value)];
        }
        while (Interlocked.CompareExchange(ref s_variables, after, before) != before);

        static string UpToNul(string text) => text.IndexOf('\0') is int end and >= 0 ? text[..end] : text;
    }

    [Replace]
    public static IDictionary GetEnvironmentVariables()
    {
        Hashtable table = [];
        foreach (string pair in Variables)
        {
            if (pair.IndexOf('=') is int split and > 0)
            {
                table[pair[..split]] ??= pair[(split + 1)..];
            }
        }

        return table;
    }

    [Replace]
    public static void Exit(int exitCode)
    {
        Startup.ExitCode = exitCode;
        Startup.Exit();
    }

    [Replace("get_ExitCode")]
    public static int GetExitCode() => Startup.ExitCode;

    [Replace("set_ExitCode")]
    public static void SetExitCode(int value) => Startup.ExitCode = value;

    [Replace("get_CurrentManagedThreadId")]
    public static int GetCurrentManagedThreadId() => KernelThread.CurrentId();

    [Replace]
    public static int GetProcessorCount() => (int)Machine.CpuCount();

    [Replace("get_WorkingSet")]
    public static long GetWorkingSet() => (long)(Machine.TotalMemory() - Machine.AvailableMemory());

    [Replace("get_TickCount64")]
    public static long GetTickCount64() => Machine.CoarseNow() / 1_000_000;

    [Replace]
    public static int GetSystemPageSize() => 4096;

    // The program is alone on its machine.

    [Replace]
    public static int GetProcessId() => 1;

    [Replace]
    public static string? GetProcessPath() => null;

    [Replace]
    public static bool IsPrivilegedProcessCore() => true;

    [Replace("get_UserName")]
    public static string GetUserName() => "root";

    [Replace]
    public static OperatingSystem GetOSVersion() => new(PlatformID.Unix, new Version(0, 0, 0, 0));

    private static string[] Without(string[] pairs, string prefix)
    {
        string[] kept = new string[pairs.Length];
        int count = 0;
        foreach (string pair in pairs)
        {
            if (!pair.AsSpan().StartsWith(prefix))
            {
                kept[count++] = pair;
            }
        }

        Array.Resize(ref kept, count);
        return kept;
    }
}
