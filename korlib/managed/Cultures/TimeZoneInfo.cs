using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using static Redline.Runtime.CultureKernel;

namespace Redline.Runtime;

/// <summary>Takes time zones from the image, where aot/cultures put the build machine's files for those that the program names.</summary>
[Replaces("System.TimeZoneInfo")]
internal static class TimeZoneInfoReplacements
{
    private const string Property = "Redline.TimeZones";

    [FeatureSwitchDefinition("Redline.TimeZones.IsSupported")]
    private static bool HasZones => false;

    [Replace]
    private static TimeZoneInfo GetLocalTimeZoneCore() =>
        HasZones && TimeZoneInfo.GetTzEnvironmentVariable() is string id && Load(id) is TimeZoneInfo zone ? zone : TimeZoneInfo.Utc;

    [Replace]
    private static TimeZoneInfo.TimeZoneInfoResult TryGetTimeZoneFromLocalMachineCore(string id, out TimeZoneInfo? value, out Exception? e)
    {
        value = Load(id);
        e = value is null ? new TimeZoneNotFoundException("This Redline image has only the time zones that the program's code names. " + Cure(Property, id)) : null;
        return value is null ? TimeZoneInfo.TimeZoneInfoResult.TimeZoneNotFoundException : TimeZoneInfo.TimeZoneInfoResult.Success;
    }

    [Replace]
    private static IEnumerable<string> GetTimeZoneIds() => FindZone("*") is { Length: > 0 } all
        ? all.ToString().Split(Separator)
        : throw new PlatformNotSupportedException("This Redline image does not have every time zone. " + Cure(Property, "%2A"));

    private static TimeZoneInfo? Load(string id)
    {
        if (FindZone(id + " names").ToString().Split(Separator) is not [string display, string standard, string daylight] ||
            TimeZoneInfo.GetTimeZoneFromTzData(FindZone(id).Bytes.ToArray(), id) is not TimeZoneInfo zone)
        {
            return null;
        }

        (zone._displayName, zone._standardDisplayName, zone._daylightDisplayName) = (display, standard, daylight);
        return zone;
    }
}
