using System;

namespace Redline.Runtime;

[Replaces("System.Threading.ProcessorIdCache")]
internal static class ProcessorIdCacheReplacements
{
    /// <summary>As where .NET cannot tell the processor: per-processor data is spread by thread instead.</summary>
    [Replace]
    public static int GetCurrentProcessorId() => Environment.CurrentManagedThreadId;

    [Replace(".cctor")]
    public static void Initialize() { }
}
