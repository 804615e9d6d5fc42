// An exception's TargetSite and a stack frame's method lead to the real type, overload and attributes.
using System;
using System.ComponentModel;
using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;

class Parser
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Fail(int code) => throw new FormatException();

    [MethodImpl(MethodImplOptions.NoInlining), Description("by text")]
    public void Fail(string text, ref int position) => throw new FormatException();
}

static class Program
{
    static void Show(Action action)
    {
        try
        {
            action();
        }
        catch (FormatException e)
        {
            MethodBase site = e.TargetSite;
            Console.WriteLine($"{site.Name} {site.DeclaringType == typeof(Parser)} {site.IsStatic} {site.GetParameters()[0].Name}");
            Console.WriteLine($"{site.GetCustomAttribute<DescriptionAttribute>()?.Description} {site == new StackTrace(e).GetFrame(0).GetMethod()}");
            Console.WriteLine($"{site} {((MethodInfo)site).ReturnType} {site == typeof(Parser).GetMethod(site.Name, Array.ConvertAll(site.GetParameters(), p => p.ParameterType))}");
        }
    }

    static void Main()
    {
        int position = 0;
        Show(() => Parser.Fail(1));
        Show(() => new Parser().Fail("", ref position));
        Console.WriteLine(MethodBase.GetCurrentMethod());
        try
        {
            int.Parse("x");
        }
        catch (FormatException e)
        {
            Console.WriteLine($"{e.TargetSite is MethodInfo} {e.TargetSite.DeclaringType} {e.TargetSite.Name}");
        }
    }
}
