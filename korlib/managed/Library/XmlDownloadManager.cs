using System;
using System.IO;
using System.Net;
using System.Threading.Tasks;

namespace Redline.Runtime;

/// <summary>Keeps HTTP and TLS out of every program that reads XML.</summary>
[Replaces("System.Xml.XmlDownloadManager", Assembly = "System.Private.Xml")]
internal static class XmlDownloadManagerReplacements
{
    [Replace]
    public static Task<Stream> GetNonFileStreamAsync(Uri uri, ICredentials? credentials, IWebProxy? proxy) =>
        throw Unsupported.Feature("Fetching XML over a network");
}
