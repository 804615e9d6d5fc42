using System;

namespace Redline.Runtime;

/// <summary>No object is a COM object, so no weak reference ever becomes one of these.</summary>
[Replaces("System.ComAwareWeakReference")]
internal static class ComAwareWeakReferenceReplacements
{
    [Replace]
    public static bool PossiblyComObject(object target) => false;

    [Replace]
    public static T? RehydrateTarget<T>(ComAwareWeakReference self) where T : class? => null;

    [Replace]
    public static void SetTarget(ref nint taggedHandle, object? target, ComAwareWeakReference.ComInfo? info) => throw Unsupported.Feature("COM");

    [Replace]
    public static void SetComInfoInConstructor(ref nint taggedHandle, ComAwareWeakReference.ComInfo info) => throw Unsupported.Feature("COM");
}
