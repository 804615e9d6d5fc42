using System;

namespace Redline.Runtime;

[Replaces("System.TimeZoneInfo")]
internal static class TimeZoneInfoReplacements
{
    /// <summary>An image has no time zone data.</summary>
    [Replace]
    public static TimeZoneInfo GetLocalTimeZoneCore() => TimeZoneInfo.Utc;
}
