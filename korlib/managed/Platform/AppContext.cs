using System;

namespace Redline.Runtime;

[Replaces("System.AppContext")]
internal static class AppContextReplacements
{
    /// <summary>The program's configuration stays in the image, so only a program that sets data needs the dictionary.</summary>
    [Replace]
    public static object? GetData(string name)
    {
        ArgumentNullException.ThrowIfNull(name);
        if (AppContext.s_dataStore is { } store)
        {
            lock (store)
            {
                if (store.TryGetValue(name, out object? data))
                {
                    return data;
                }
            }
        }

        foreach (Machine.Property property in Machine.Properties().Span)
        {
            if (property.Name.ToString() == name)
            {
                return property.Value.ToString();
            }
        }

        return null;
    }

    /// <summary>The kernel's abi.BaseDirectory.</summary>
    [Replace]
    public static string GetBaseDirectoryCore() => "/app/";
}
