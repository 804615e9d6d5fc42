// A small shell over the in-memory file system. Try it with: redline run examples/shell.cs --files docs
Dictionary<string, (string Usage, Action<string[]> Run)> commands = [];
commands["help"] = ("", _ => Print(commands.Select(command => $"{command.Key} {command.Value.Usage}".TrimEnd())));
commands["ls"] = ("[FOLDER]", words => Print(new DirectoryInfo(words is [var folder] ? folder : ".").GetFileSystemInfos().Select(Describe).Order(StringComparer.Ordinal)));
commands["cd"] = ("FOLDER", words => Directory.SetCurrentDirectory(words[0]));
commands["mkdir"] = ("FOLDER", words => Directory.CreateDirectory(words[0]));
commands["cat"] = ("FILE", words => Console.Write(File.ReadAllText(words[0])));
commands["write"] = ("FILE WORDS...", words => File.AppendAllLines(words[0], [string.Join(' ', words[1..])]));
commands["rm"] = ("FILE", words => File.Delete(words[0]));
commands["memory"] = ("", _ => Console.WriteLine($"{GC.GetTotalMemory(true) >> 10} KiB in use, of {GC.GetGCMemoryInfo().TotalAvailableMemoryBytes >> 20} MiB"));
commands["key"] = ("", _ => Console.WriteLine(Name(Console.ReadKey(intercept: true))));
commands["clear"] = ("", _ => Console.Clear());
commands["exit"] = ("", _ => Environment.Exit(0));

Console.CancelKeyPress += (_, press) =>
{
    press.Cancel = true;
    Write(ConsoleColor.Yellow, "Type exit to leave.\n");
};

while (true)
{
    Write(ConsoleColor.Green, Directory.GetCurrentDirectory() + "> ");
    if (Console.ReadLine() is not string line) return;
    if (line.Split(' ', StringSplitOptions.RemoveEmptyEntries) is not [string name, .. string[] words]) continue;
    if (!commands.TryGetValue(name, out var command))
    {
        Write(ConsoleColor.Red, $"There is no command {name}. Try help.\n");
        continue;
    }

    try
    {
        command.Run(words);
    }
    catch (Exception e) when (e is IndexOutOfRangeException or ArgumentException)
    {
        Write(ConsoleColor.Red, $"Usage: {name} {command.Usage}\n");
    }
    catch (Exception e) when (e is IOException or UnauthorizedAccessException or InvalidOperationException)
    {
        Write(ConsoleColor.Red, e.Message + "\n");
    }
}

static string Describe(FileSystemInfo entry) => entry is FileInfo file ? $"{file.Name} {file.Length}" : entry.Name + "/";

static string Name(ConsoleKeyInfo key) => $"{key.Key} {key.Modifiers}";

static void Print(IEnumerable<string> lines)
{
    foreach (string line in lines) Console.WriteLine(line);
}

static void Write(ConsoleColor color, string text)
{
    Console.ForegroundColor = color;
    Console.Write(text);
    Console.ResetColor();
}
