// Counts the real-time clock's periodic interrupts, twice, and tries the library's checks.
using Redline.Hardware;

const ushort Index = 0x70, Data = 0x71;
const byte Format = 11, Cause = 12, Periodic = 0x40;
for (int round = 0; round < 2; round++)
{
    using SemaphoreSlim ticks = new(0);
    using Interrupt interrupt = Interrupt.OnIsaLine(8, () => { Read(Cause); ticks.Release(); });
    Try(() => Interrupt.OnIsaLine(8, () => { }));
    byte format = Read(Format);
    Ports.Write8(Data, (byte)(format | Periodic));
    if (round > 0) Read(Cause);
    for (int i = 0; i < 3; i++) ticks.Wait();
    Console.WriteLine("three ticks");
}

Try(() => new DeviceMemory(0xFEE0_0030, 4).Read32(1));
Try(() => new DmaBuffer(1 << 20, addressBits: 20));
Try(() => Framebuffer.Open());
for (int i = 0; i < 300; i++) new DmaBuffer(64 << 10, addressBits: 24).Dispose();
Console.WriteLine(PciDevice.Enumerate().Count);

static byte Read(byte register)
{
    Ports.Write8(Index, register);
    return Ports.Read8(Data);
}

static void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name); }
}
