// NuGet.Versioning parses, orders and matches versions.
using System;
using System.Linq;
using NuGet.Versioning;

static class Program
{
    static void Main()
    {
        NuGetVersion[] versions = [.. "2.0 1.0.0-rc.10 1.0.0-rc.2 1.5.1+build 1.0".Split().Select(NuGetVersion.Parse)];
        Console.WriteLine(string.Join(" < ", versions.Order().Select(version => version.ToFullString())));
        VersionRange range = VersionRange.Parse("[1.*, 2.0)");
        Console.WriteLine($"{range.PrettyPrint()} {range.FindBestMatch(versions)}");
        try
        {
            NuGetVersion.Parse("one");
        }
        catch (ArgumentException e)
        {
            Console.WriteLine(e.Message);
        }
    }
}
