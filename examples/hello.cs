Console.WriteLine("Hello from bare metal!");
