using System;
using System.Collections.Generic;

namespace Redline.Hardware;

/// <summary>One function of a PCI device, as the firmware set it up.</summary>
public sealed class PciDevice
{
    private const int Identity = 0x00, Command = 0x04, Class = 0x08, Header = 0x0C, BaseAddresses = 0x10, Buses = 0x18, Capabilities = 0x34;
    private const uint DecodeMemory = 2, BusMaster = 4;

    private PciDevice(int bus, int slot, int function) => (Bus, Slot, Function) = (bus, slot, function);

    /// <summary>The number of its bus.</summary>
    public int Bus { get; }

    /// <summary>Its device number on that bus.</summary>
    public int Slot { get; }

    /// <summary>The number of the function within the device.</summary>
    public int Function { get; }

    /// <summary>Who made it.</summary>
    public ushort VendorId => (ushort)ReadConfiguration(Identity);

    /// <summary>What it is, in its maker's numbering.</summary>
    public ushort DeviceId => (ushort)(ReadConfiguration(Identity) >> 16);

    /// <summary>Its class, subclass and programming interface, a byte each from the highest.</summary>
    public int ClassCode => (int)(ReadConfiguration(Class) >> 8);

    /// <summary>Lists the functions on the first bus and behind its bridges. A machine with no PCI has none.</summary>
    public static IReadOnlyList<PciDevice> Enumerate()
    {
        Kernel.RequireDevices();
        List<PciDevice> found = [];
        Scan(0, found);
        return found;
    }

    /// <summary>Reads 32 bits of the configuration space, at a multiple of 4 below 256.</summary>
    public uint ReadConfiguration(int offset) => Kernel.AccessConfiguration(Place(offset), 0, 0);

    /// <summary>Writes 32 bits of the configuration space, at a multiple of 4 below 256.</summary>
    public void WriteConfiguration(int offset, uint value) => _ = Kernel.AccessConfiguration(Place(offset), 1, value);

    /// <summary>Returns the offset of a capability in the configuration space, or null.</summary>
    public int? FindCapability(byte id)
    {
        const uint HasCapabilities = 1 << 20;
        const int Most = 48;
        int offset = (ReadConfiguration(Command) & HasCapabilities) == 0 ? 0 : (int)ReadConfiguration(Capabilities) & 0xFC;
        for (int i = 0; offset != 0 && i < Most; i++, offset = (int)ReadConfiguration(offset) >> 8 & 0xFC)
        {
            if ((byte)ReadConfiguration(offset) == id)
            {
                return offset;
            }
        }

        return null;
    }

    /// <summary>Maps the memory of a base address register, from 0 to 5, and lets the device answer there.</summary>
    /// <exception cref="InvalidOperationException">The register holds I/O ports, or nothing.</exception>
    public DeviceMemory MapMemory(int register)
    {
        const uint IsPorts = 1, IsWide = 4, Flags = 0xF;
        ArgumentOutOfRangeException.ThrowIfNegative(register);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(register, 5);
        int offset = BaseAddresses + (4 * register);
        uint low = ReadConfiguration(offset);
        bool wide = (low & IsWide) != 0;
        ulong address = (wide ? (ulong)ReadConfiguration(offset + 4) << 32 : 0) | (low & ~Flags);
        if ((low & IsPorts) != 0 || address == 0)
        {
            throw new InvalidOperationException($"Base address register {register} of {this} holds no memory.");
        }

        ChangeCommand(DecodeMemory, false);
        ulong changeable = (wide ? (ulong)Probe(offset + 4) << 32 : 0) | (Probe(offset) & ~Flags);
        ChangeCommand(DecodeMemory, true);
        return new DeviceMemory(address, (long)changeable & -(long)changeable);
    }

    /// <summary>Lets the device read and write memory, such as a <see cref="DmaBuffer"/>.</summary>
    public void EnableDma() => ChangeCommand(BusMaster, true);

    /// <summary>Handles the device's message-signalled interrupt (MSI). As such a message is a write to memory, this enables DMA too.</summary>
    /// <exception cref="NotSupportedException">The device has no MSI.</exception>
    /// <exception cref="InvalidOperationException">It has a handler already.</exception>
    public unsafe Interrupt OnInterrupt(Action handler)
    {
        const byte Msi = 5;
        const uint Enabled = 1 << 16, SeveralVectors = 7 << 20, WideAddress = 1 << 23;
        int msi = FindCapability(Msi) ?? throw new NotSupportedException($"{this} has no message-signalled interrupt.");
        uint control = ReadConfiguration(msi) & ~SeveralVectors;
        if ((control & Enabled) != 0)
        {
            throw new InvalidOperationException($"{this} has a handler already.");
        }

        return new Interrupt(handler, Enable, () => WriteConfiguration(msi, control), rearm: false);

        void Enable(int signal)
        {
            uint data;
            WriteConfiguration(msi + 4, Kernel.InterruptMessage(signal, &data));
            WriteConfiguration(msi + 8, 0);
            WriteConfiguration(msi + ((control & WideAddress) != 0 ? 12 : 8), data);
            EnableDma();
            WriteConfiguration(msi, control | Enabled);
        }
    }

    /// <summary>Gives the place and the identity as lspci -n does: "00:1f.0 8086:2918".</summary>
    public override string ToString() => $"{Bus:x2}:{Slot:x2}.{Function} {VendorId:x4}:{DeviceId:x4}";

    private static void Scan(int bus, List<PciDevice> found)
    {
        const int Slots = 32, Functions = 8, HasFunctions = 0x80, Bridge = 1;
        for (int slot = 0; slot < Slots; slot++)
        {
            for (int function = 0, count = 1; function < count; function++)
            {
                PciDevice device = new(bus, slot, function);
                if (device.VendorId == ushort.MaxValue)
                {
                    continue;
                }

                found.Add(device);
                int kind = (byte)(device.ReadConfiguration(Header) >> 16);
                count = (kind & HasFunctions) != 0 ? Functions : count;
                if ((kind & ~HasFunctions) == Bridge && (byte)(device.ReadConfiguration(Buses) >> 8) is byte behind && behind > bus)
                {
                    Scan(behind, found);
                }
            }
        }
    }

    private uint Place(int offset) => (offset & ~0xFC) == 0
        ? (uint)(Bus << 16 | Slot << 11 | Function << 8 | offset)
        : throw new ArgumentOutOfRangeException(nameof(offset), offset, "The offset must be a multiple of 4 below 256.");

    /// <summary>Returns the bits of a register that can be set.</summary>
    private uint Probe(int offset)
    {
        uint before = ReadConfiguration(offset);
        WriteConfiguration(offset, uint.MaxValue);
        uint changeable = ReadConfiguration(offset);
        WriteConfiguration(offset, before);
        return changeable;
    }

    /// <summary>Writes zeros to the status in the upper half, where a one would clear a bit.</summary>
    private void ChangeCommand(uint bit, bool set) => WriteConfiguration(Command, ((ushort)ReadConfiguration(Command) & ~bit) | (set ? bit : 0));
}
