// A driver for QEMU's "edu" PCI device, with an interrupt and DMA. Try it with: redline run examples/edu.cs --device edu
using System.Text;
using Redline.Hardware;

PciDevice? found = PciDevice.Enumerate().FirstOrDefault(device => device is { VendorId: 0x1234, DeviceId: 0x11E8 });
if (found is null)
{
    Console.Error.WriteLine("There is no edu device. Run with --device edu.");
    return 1;
}

using Edu edu = new(found);
Console.WriteLine($"10! = {await edu.Factorial(10)}");
Console.WriteLine(Encoding.UTF8.GetString(await edu.Echo("There and back by DMA"u8.ToArray())));
try
{
    await edu.SimulateFault();
}
catch (DeviceException e)
{
    Console.WriteLine($"Caught: {e.Message}");
}

Console.WriteLine($"5! = {await edu.Factorial(5)}");
return 0;

sealed class DeviceException(uint causes) : Exception($"The device interrupted for an unknown reason, 0x{causes:x}.");

/// <summary>Does one operation at a time. The interrupt that ends it completes its task, or fails it.</summary>
sealed class Edu : IDisposable
{
    // The registers, and their bits.
    const int Computation = 0x08, Status = 0x20, Causes = 0x24, Raise = 0x60, Acknowledge = 0x64;
    const int Source = 0x80, Destination = 0x88, Count = 0x90, Transfer = 0x98;
    const uint InterruptWhenComputed = 0x80, Computed = 0x01, Transferred = 0x100;
    const uint Start = 1, ToMemory = 2, InterruptWhenTransferred = 4;
    const ulong DeviceBuffer = 0x4_0000;

    readonly DeviceMemory registers;
    readonly Interrupt interrupt;
    TaskCompletionSource operation = new();

    public Edu(PciDevice device)
    {
        registers = device.MapMemory(0);
        registers.Write32(Status, InterruptWhenComputed);
        device.EnableDma();
        interrupt = device.OnInterrupt(() =>
        {
            try
            {
                Service();
                operation.SetResult();
            }
            catch (DeviceException e)
            {
                operation.SetException(e);
            }
        });
    }

    public async Task<uint> Factorial(uint n)
    {
        await Begin(Computation, n);
        return registers.Read32(Computation);
    }

    /// <summary>Copies up to 4,095 bytes into the device, and back to another place.</summary>
    public async Task<byte[]> Echo(byte[] data)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan(data.Length, 4095);
        using DmaBuffer buffer = new(2 * data.Length, addressBits: 28);
        data.CopyTo(buffer.Span);
        await Copy(buffer.PhysicalAddress, DeviceBuffer, data.Length, 0);
        await Copy(DeviceBuffer, buffer.PhysicalAddress + (ulong)data.Length, data.Length, ToMemory);
        return buffer.Span[data.Length..].ToArray();
    }

    public Task SimulateFault() => Begin(Raise, 0xDEAD_0000);

    public void Dispose() => interrupt.Dispose();

    Task Copy(ulong from, ulong to, int count, uint direction)
    {
        registers.Write64(Source, from);
        registers.Write64(Destination, to);
        registers.Write64(Count, (ulong)count);
        return Begin(Transfer, Start | direction | InterruptWhenTransferred);
    }

    Task Begin(int register, uint value)
    {
        operation = new(TaskCreationOptions.RunContinuationsAsynchronously);
        registers.Write32(register, value);
        return operation.Task.WaitAsync(TimeSpan.FromSeconds(30));
    }

    // An interrupt's handler is ordinary code on a thread, so it may throw.
    void Service()
    {
        uint causes = registers.Read32(Causes);
        registers.Write32(Acknowledge, causes);
        if (causes is not (Computed or Transferred)) throw new DeviceException(causes);
    }
}
