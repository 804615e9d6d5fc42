// Services that CoreCLR supplies from native code: loader messages, the calling method and assembly, code pages, the load context.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Text;

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Caller() => MethodBase.GetCurrentMethod().Name + " from " + Assembly.GetCallingAssembly().GetName().Name;

    static void Main()
    {
        foreach (var e in new Exception[] { new FileNotFoundException(null, "f"), new FileLoadException(null, "f"), new BadImageFormatException(null, "f") })
            Console.WriteLine("[" + e.Message + "]");

        Console.WriteLine(Caller());
        Console.WriteLine(new Lazy<string>(Caller).Value);
        Console.WriteLine(AssemblyLoadContext.GetLoadContext(typeof(Program).Assembly).Name);

        Encoding.RegisterProvider(CodePagesEncodingProvider.Instance);
        Console.WriteLine(Convert.ToHexString(Encoding.GetEncoding(1252).GetBytes("€é")));
    }
}
