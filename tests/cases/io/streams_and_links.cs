// Seeking, holes, truncation, sharing, links, renames and times.
using System;
using System.IO;
using System.Linq;

string root = Directory.CreateTempSubdirectory().FullName;
Directory.SetCurrentDirectory(root);

// Random operations, against a MemoryStream.
Random random = new(5);
using (FileStream file = new("data", FileMode.CreateNew, FileAccess.ReadWrite, FileShare.None, bufferSize: 0))
{
    MemoryStream model = new();
    for (int step = 0; step < 150; step++)
    {
        int place = random.Next(1 << random.Next(21));
        byte[] bytes = new byte[1 + random.Next(1 << random.Next(20))];
        Array.Fill(bytes, (byte)(step + 1));
        foreach (Stream stream in new Stream[] { file, model })
        {
            stream.Position = place;
            if (step % 4 == 3) stream.SetLength(place); else stream.Write(bytes);
        }

        byte[] whole = new byte[file.Length];
        RandomAccess.Read(file.SafeFileHandle, whole, 0);
        if (!whole.AsSpan().SequenceEqual(model.GetBuffer().AsSpan(0, (int)model.Length))) Console.WriteLine("differs at step " + step);
    }

    Try(() => File.OpenRead("data"));
}

File.Copy("data", "copy");
Console.WriteLine($"{new FileInfo("copy").Length} {File.ReadAllBytes("copy").SequenceEqual(File.ReadAllBytes("data"))}");

await File.WriteAllTextAsync("note", "still here");
using (StreamReader reader = new(new FileStream("note", FileMode.Open, FileAccess.Read, FileShare.Delete)))
{
    File.Delete("note");
    Console.WriteLine($"{File.Exists("note")} {await reader.ReadToEndAsync()}");
}

Directory.CreateDirectory("a/b");
File.WriteAllText("a/b/file", "text");
Directory.CreateSymbolicLink("short", "a/b");
File.CreateSymbolicLink("loop", "loop");
File.CreateSymbolicLink("dangling", "a/new");
File.WriteAllText("dangling", "through a link");
Console.WriteLine($"{File.ReadAllText("short/file")} {new FileInfo("short").LinkTarget} {File.ReadAllText("a/new")}");
Try(() => File.ReadAllText("loop"));
Try(() => File.ReadAllText("a"));
Try(() => File.ReadAllText("data/below"));
Try(() => File.WriteAllText(new string('x', 300), ""));
Try(() => Directory.CreateDirectory("data"));
Try(() => Directory.Move("a", "a/b/c"));
Try(() => File.Move("copy", "data"));
Try(() => File.Delete("a"));

Directory.SetCurrentDirectory("short");
Directory.Move(Path.Combine(root, "a"), Path.Combine(root, "moved"));
Console.WriteLine(Path.GetRelativePath(root, Directory.GetCurrentDirectory()));
Directory.SetCurrentDirectory(root);
File.Replace("moved/new", "data", "backup");
File.Move("backup", "copy", overwrite: true);
File.SetLastWriteTimeUtc("data", new DateTime(2001, 2, 3, 4, 5, 6, 7, DateTimeKind.Utc));
File.SetUnixFileMode("data", UnixFileMode.UserRead);
Console.WriteLine($"{File.ReadAllText("data")} {File.GetLastWriteTimeUtc("data"):O} {File.GetAttributes("data")}");
Console.WriteLine(string.Join(" ", Directory.EnumerateFileSystemEntries(".").Order(StringComparer.Ordinal)));

string temporary = Path.GetTempFileName();
new FileStream(temporary, FileMode.Open, FileAccess.Read, FileShare.Read, 1, FileOptions.DeleteOnClose).Dispose();
Directory.SetCurrentDirectory("/");
Directory.Delete(root, recursive: true);
Console.WriteLine($"{File.Exists(temporary)} {Directory.Exists(root)}");

void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name + ": " + e.Message.Replace(root, "").Replace("xxxxxxxxxx", "")); }
}
