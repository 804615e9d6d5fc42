using System;

namespace Redline.Runtime;

/// <summary>The imports of libSystem.Native for clocks, randomness, native memory, names and diagnostics.</summary>
internal static unsafe class SystemNative
{
    [Import("SystemNative_GetTimestamp")]
    public static long GetTimestamp() => Machine.Now();

    [Import("SystemNative_GetLowResolutionTimestamp")]
    public static long GetLowResolutionTimestamp() => Environment.TickCount64;

    [Import("SystemNative_GetSystemTimeAsTicks")]
    public static long GetSystemTimeAsTicks() => Machine.WallClock() / TimeSpan.NanosecondsPerTick;

    [Import("SystemNative_GetCryptographicallySecureRandomBytes")]
    public static int GetSecureRandomBytes(byte* buffer, int length) => Machine.Random(new(buffer, length)) ? 0 : -1;

    [Import("SystemNative_GetNonCryptographicallySecureRandomBytes")]
    public static void GetRandomBytes(byte* buffer, int length) => Machine.WeakRandom(new(buffer, length));

    [Import("SystemNative_Malloc")]
    public static void* Malloc(nuint size) => Allocate(size, 0);

    [Import("SystemNative_Calloc")]
    public static void* Calloc(nuint count, nuint size) => AllocateZeroed(count, size);

    [Import("SystemNative_Realloc")]
    public static void* Realloc(void* memory, nuint size) => Reallocate(memory, size, 0);

    [Import("SystemNative_AlignedAlloc")]
    public static void* AlignedAlloc(nuint alignment, nuint size) => Allocate(size, alignment);

    [Import("SystemNative_AlignedRealloc")]
    public static void* AlignedRealloc(void* memory, nuint alignment, nuint size) => Reallocate(memory, size, alignment);

    [Import("SystemNative_Free")]
    [Import("SystemNative_AlignedFree")]
    public static void Free(void* memory) => Release(memory);

    [Import("SystemNative_Log")]
    public static void Log(byte* buffer, int count) => Machine.Write(Machine.Stdout, new ReadOnlySpan<byte>(buffer, count));

    [Import("SystemNative_LogError")]
    public static void LogError(byte* buffer, int count) => Machine.Write(Machine.Stderr, new ReadOnlySpan<byte>(buffer, count));

    /// <summary>Debug.Write goes to the system log, which drops it when no daemon listens.</summary>
    [Import("SystemNative_SysLog")]
    public static void SysLog(int priority, byte* format, byte* argument) { }

    [Import("SystemNative_TryGetUInt32OSThreadId")]
    public static int GetThreadId() => KernelThread.CurrentId();

    [Import("SystemNative_GetHostName")]
    public static int GetHostName(byte* name, int capacity) => "redline\0"u8.TryCopyTo(new(name, capacity)) ? 0 : -1;

    // There is no file of users or of groups.

    [Import("SystemNative_GetPwUidR")]
    public static int FindUser(uint id, void* entry, byte* buffer, int capacity) => -1;

    [Import("SystemNative_GetGroupName")]
    public static byte* FindGroup(uint id) => null;

    [Kernel("native.Allocate")]
    private static extern void* Allocate(nuint size, nuint alignment);

    [Kernel("native.AllocateZeroed")]
    private static extern void* AllocateZeroed(nuint count, nuint size);

    [Kernel("native.Reallocate")]
    private static extern void* Reallocate(void* memory, nuint size, nuint alignment);

    [Kernel("native.Free")]
    private static extern void Release(void* memory);
}
