// Reads the ramdisk, and changes it.
string[] files = Directory.GetFiles("many");
Console.WriteLine($"{files.Length} {files.Count(file => File.ReadAllText(file) == Path.GetFileName(file))}");
Console.WriteLine($"{Environment.CurrentDirectory} {File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "link"))}");
File.Copy("é/deep/text", "copy");
File.AppendAllText("é/deep/text", " and more");
Console.WriteLine($"{File.ReadAllText("link")}, {File.ReadAllText("copy")}, {new FileInfo("empty").Length}");
