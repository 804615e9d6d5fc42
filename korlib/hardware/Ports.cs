namespace Redline.Hardware;

/// <summary>The processor's I/O ports.</summary>
public static class Ports
{
    /// <summary>Reads a byte from a port.</summary>
    public static byte Read8(ushort port) => (byte)Kernel.ReadPort(port, sizeof(byte));

    /// <summary>Writes a byte to a port.</summary>
    public static void Write8(ushort port, byte value) => Kernel.WritePort(port, sizeof(byte), value);

    /// <summary>Reads 16 bits from a port.</summary>
    public static ushort Read16(ushort port) => (ushort)Kernel.ReadPort(port, sizeof(ushort));

    /// <summary>Writes 16 bits to a port.</summary>
    public static void Write16(ushort port, ushort value) => Kernel.WritePort(port, sizeof(ushort), value);

    /// <summary>Reads 32 bits from a port.</summary>
    public static uint Read32(ushort port) => Kernel.ReadPort(port, sizeof(uint));

    /// <summary>Writes 32 bits to a port.</summary>
    public static void Write32(ushort port, uint value) => Kernel.WritePort(port, sizeof(uint), value);
}
