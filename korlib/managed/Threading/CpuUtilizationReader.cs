using System.Threading;

namespace Redline.Runtime;

[Replaces("System.Threading.PortableThreadPool+CpuUtilizationReader")]
internal static class CpuUtilizationReaderReplacements
{
    /// <summary>A sample, in percent, that leaves out the thread that takes it.</summary>
    [Replace("get_CurrentUtilization")]
    public static double GetCurrentUtilization(ref PortableThreadPool.CpuUtilizationReader self) => 100.0 * (Machine.BusyCpus() - 1) / Machine.CpuCount();
}
