using System;
using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Text;
using static Redline.Runtime.CultureKernel;

namespace Redline.Runtime;

/// <summary>Gives the answers that .NET's shim over ICU gave at build time, as aot/cultures/Survey.cs recorded them.</summary>
internal static unsafe class CultureImports
{
    [FeatureSwitchDefinition("Redline.Cultures.IsSupported")]
    public static bool HasCultures => false;

    /// <summary>Returns one answer about a culture, or null.</summary>
    public static string? Fact(string culture, string key)
    {
        ReadOnlySpan<byte> facts = FindCulture("culture " + culture.Replace('_', '-').ToLowerInvariant()).Bytes;
        byte[] heading = Encoding.UTF8.GetBytes("\n" + key + "\t");
        if (facts.IndexOf(heading) is not (>= 0 and int start))
        {
            return null;
        }

        facts = facts[(start + heading.Length)..];
        return Encoding.UTF8.GetString(facts[..facts.IndexOf((byte)'\n')]);
    }

    [Import("GlobalizationNative_GetLocaleName")]
    private static int GetLocaleName(char* name, char* text, int capacity) => Copy(Fact(name, "name"), text, capacity);

    [Import("GlobalizationNative_IsPredefinedLocale")]
    private static int IsPredefinedLocale(char* name) => Fact(name, "name") is null ? 0 : 1;

    /// <summary>The environment's culture, such as de_DE.UTF-8, if it is in the image.</summary>
    [Import("GlobalizationNative_GetDefaultLocaleName")]
    private static int GetDefaultLocaleName(char* text, int capacity)
    {
        string locale = Environment.GetEnvironmentVariable("LC_ALL") ?? Environment.GetEnvironmentVariable("LC_MESSAGES") ??
            Environment.GetEnvironmentVariable("LANG") ?? "";
        return Copy(Fact(locale.Split('.', '@')[0], "name"), text, capacity);
    }

    [Import("GlobalizationNative_GetLocales")]
    private static int GetLocales(char* text, int capacity)
    {
        string all = FindCulture("*").ToString();
        if (all.Length == 0)
        {
            throw new PlatformNotSupportedException("This Redline image does not have every culture. " + Cure("Redline.Cultures", "%2A"));
        }

        all.TryCopyTo(new Span<char>(text, capacity));
        return all.Length;
    }

    [Import("GlobalizationNative_GetLocaleTimeFormat")]
    private static int GetLocaleTimeFormat(char* name, int isShort, char* text, int capacity) => Copy(Fact(name, Key("time", isShort)), text, capacity);

    [Import("GlobalizationNative_GetLocaleInfoString")]
    private static int GetLocaleInfoString(char* name, int kind, char* text, int capacity, char* viewer)
    {
        string? seen = viewer == null ? null : Fact(name, Key("text", kind) + " " + new string(viewer).ToLowerInvariant());
        return Copy(seen ?? Fact(name, Key("text", kind)), text, capacity);
    }

    [Import("GlobalizationNative_GetLocaleInfoInt")]
    private static int GetLocaleInfoInt(char* name, int kind, int* number) => Numbers(Fact(name, Key("number", kind)), number);

    [Import("GlobalizationNative_GetLocaleInfoGroupingSizes")]
    private static int GetLocaleInfoGroupingSizes(char* name, int kind, int* first, int* second) => Numbers(Fact(name, Key("groups", kind)), first, second);

    [Import("GlobalizationNative_GetCalendars")]
    private static int GetCalendars(char* name, ushort* calendars, int capacity)
    {
        string[] ids = Fact(name, "calendars")?.Split(Separator, StringSplitOptions.RemoveEmptyEntries) ?? [];
        int count = Math.Min(ids.Length, capacity);
        for (int i = 0; i < count; i++)
        {
            calendars[i] = ushort.Parse(ids[i], CultureInfo.InvariantCulture);
        }

        return count;
    }

    [Import("GlobalizationNative_GetCalendarInfo")]
    private static Interop.Globalization.ResultCode GetCalendarInfo(char* name, ushort calendar, int kind, char* text, int capacity) =>
        Fact(name, Key(Key("calendar", calendar), kind)) is not string fact ? Interop.Globalization.ResultCode.UnknownError :
        Copy(fact, text, capacity) == 0 ? Interop.Globalization.ResultCode.InsufficientBuffer : Interop.Globalization.ResultCode.Success;

    [Import("GlobalizationNative_EnumCalendarInfo")]
    private static int EnumCalendarInfo(delegate* unmanaged<char*, nint, void> each, char* name, ushort calendar, int kind, nint context)
    {
        string? list = Fact(name, Key(Key("calendar", calendar), kind));
        foreach (string item in list?.Split(Separator) ?? [])
        {
            fixed (char* text = item)
            {
                each(text, context);
            }
        }

        return list is null ? 0 : 1;
    }

    [Import("GlobalizationNative_GetLatestJapaneseEra")]
    private static int GetLatestJapaneseEra() => int.Parse(Fact("", "latest era")!, CultureInfo.InvariantCulture);

    [Import("GlobalizationNative_GetJapaneseEraStartDate")]
    private static int GetJapaneseEraStartDate(int era, int* year, int* month, int* day) => Numbers(Fact("", Key("era", era)), year, month, day);

    private static string? Fact(char* culture, string key) => Fact(new string(culture), key);

    private static string Key(string kind, int number) => kind + " " + number.ToString(CultureInfo.InvariantCulture);

    private static int Copy(string? fact, char* text, int capacity) =>
        fact is not null && (fact + "\0").TryCopyTo(new Span<char>(text, capacity)) ? 1 : 0;

    private static int Numbers(string? fact, params int*[] numbers)
    {
        string[] fields = fact?.Split(Separator) ?? [];
        for (int i = 0; i < fields.Length; i++)
        {
            *numbers[i] = int.Parse(fields[i], CultureInfo.InvariantCulture);
        }

        return fact is null ? 0 : 1;
    }
}
