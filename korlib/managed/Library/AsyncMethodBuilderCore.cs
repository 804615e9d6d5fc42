namespace Redline.Runtime;

[Replaces("System.Runtime.CompilerServices.AsyncMethodBuilderCore")]
internal static class AsyncMethodBuilderCoreReplacements
{
    /// <summary>This asks an event source. Unless it folds, each async method gets a second class to box its state in.</summary>
    [Replace("get_TrackAsyncMethodCompletion")]
    public static bool TrackAsyncMethodCompletion() => false;
}
