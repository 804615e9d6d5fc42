using System;
using System.Diagnostics.CodeAnalysis;
using System.Threading;

namespace Redline.Runtime;

[Replaces("System.Environment")]
internal static class EnvironmentFailureReplacements
{
    [Replace]
    [DoesNotReturn]
    private static void FailFast(ref StackCrawlMark mark, string? message, Exception? exception, string? errorMessage) =>
        UnhandledExceptions.FailFast(message, exception, errorMessage);
}
