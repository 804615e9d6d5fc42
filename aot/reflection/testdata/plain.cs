System.Console.WriteLine(typeof(Plain).Name);

class Plain;
