// Files that are not there fail with the usual exceptions.
using System;
using System.IO;

Console.WriteLine($"{File.Exists("/no such file")} {Directory.Exists("/no such folder")} {Directory.Exists("/")}");
Try(() => File.ReadAllText("/no such file"));
Try(() => File.OpenRead("/no such folder/file"));
Try(() => Directory.GetFiles("/no such folder"));
Try(() => File.Move("/no such file", "/another"));
Try(() => _ = new FileInfo("/no such file").Length);
Try(() => TimeZoneInfo.FindSystemTimeZoneById("No/Where"));

static void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name + ": " + e.Message); }
}
