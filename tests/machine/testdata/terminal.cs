// Uses the terminal in both of its modes.
Console.WriteLine($"{Console.WindowWidth}x{Console.WindowHeight} {Console.IsInputRedirected} {Console.KeyAvailable}");
ConsoleKeyInfo key = Console.ReadKey(intercept: true);
Console.ForegroundColor = ConsoleColor.DarkRed;
Console.WriteLine($"{key.Key} {key.Modifiers}");
Console.WriteLine(Console.GetCursorPosition());
Console.WriteLine($"[{Console.ReadLine()}]");
Console.ReadKey();
