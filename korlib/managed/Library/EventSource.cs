using System;
using System.Diagnostics.Tracing;

namespace Redline.Runtime;

/// <summary>Nothing can listen to an event source, so the code that would write to one folds away.</summary>
[Replaces("System.Diagnostics.Tracing.EventSource")]
internal static class EventSourceReplacements
{
    [Replace("get_IsSupported"), Replace("get_IsMeterSupported")]
    public static bool IsSupported() => false;

    [Replace]
    public static bool IsEnabled(EventSource self) => false;

    [Replace]
    public static bool IsEnabled(EventSource self, EventLevel level, EventKeywords keywords) => false;

    [Replace]
    public static bool IsEnabled(EventSource self, EventLevel level, EventKeywords keywords, EventChannel channel) => false;

    [Replace(".cctor")]
    public static void Initialize() { }

    /// <summary>Skips hashing the name into a GUID that nothing would read.</summary>
    [Replace(".ctor")]
    public static void Construct(EventSource self, string eventSourceName, EventSourceSettings config, string[]? traits) =>
        ArgumentNullException.ThrowIfNull(eventSourceName);
}
