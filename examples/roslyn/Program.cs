// Compiles input/*.cs with Roslyn, and prints the hash of the assembly.
using System.Security.Cryptography;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

string[] Files(string folder) => [.. Directory.GetFiles(Path.Combine(AppContext.BaseDirectory, folder)).Order(StringComparer.Ordinal)];

var compilation = CSharpCompilation.Create(
    "Inventory",
    Files("input").Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), path: Path.GetFileName(path))),
    Files("references").Select(path => MetadataReference.CreateFromImage(File.ReadAllBytes(path))),
    new CSharpCompilationOptions(OutputKind.ConsoleApplication, optimizationLevel: OptimizationLevel.Release, deterministic: true));

using var assembly = new MemoryStream();
var result = compilation.Emit(assembly);
foreach (var diagnostic in result.Diagnostics)
{
    Console.WriteLine(diagnostic);
}

Console.WriteLine($"{assembly.Length} bytes, SHA-256 {Convert.ToHexStringLower(SHA256.HashData(assembly.ToArray()))}");
return result.Success ? 0 : 1;
