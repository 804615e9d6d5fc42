// Writes to stdout in the way that the argument names.
switch (args[0])
{
    case "lines":
        string line = new('x', 79);
        for (int i = 0; i < 250_000; i++)
            Console.WriteLine(line);
        break;
    case "text":
        string text = new('x', 65_536);
        for (int i = 0; i < 500; i++)
            Console.Write(text);
        break;
    case "blocks":
        Stream stdout = Console.OpenStandardOutput();
        byte[] block = new byte[65_536];
        for (int i = 0; i < 1000; i++)
            stdout.Write(block);
        break;
}
