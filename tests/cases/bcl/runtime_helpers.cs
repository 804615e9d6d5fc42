// Objects made and classes initialised from a System.Type, interning, and the program's own assembly.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

interface IShape;
class Square : IShape, IDisposable { public int Side = 3; public void Dispose() { } public override string ToString() => "square " + Side; }
class Hidden { Hidden() { } public override string ToString() => "hidden"; }
struct Pair { public short A, B; public override string ToString() => $"pair {A} {B}"; }
static class Registry { static Registry() => Console.WriteLine("registry initialised"); }

static class Program
{
    static int Depth() => RuntimeHelpers.TryEnsureSufficientExecutionStack() ? Depth() + 1 : 0;

    static void Main()
    {
        foreach (Type type in new[] { typeof(Square), typeof(Pair), typeof(List<int>), typeof(int?), typeof(Hidden), typeof(IShape), typeof(string) })
        {
            try
            {
                Console.WriteLine(Activator.CreateInstance(type) ?? "null");
            }
            catch (MissingMethodException e)
            {
                Console.WriteLine(e.Message);
            }
        }
        Console.WriteLine(Activator.CreateInstance(typeof(Hidden), nonPublic: true));
        Console.WriteLine(RuntimeHelpers.GetUninitializedObject(typeof(Square)));
        Console.WriteLine(string.Join(" ", typeof(Square).GetInterfaces().Select(i => i.Name).Order()));

        int bits = 0x0002_0001;
        Console.WriteLine($"{RuntimeHelpers.Box(ref Unsafe.As<int, byte>(ref bits), typeof(Pair).TypeHandle)}, {RuntimeHelpers.SizeOf(typeof(Pair).TypeHandle)} bytes");
        for (int i = 0; i < 2; i++) RuntimeHelpers.RunClassConstructor(typeof(Registry).TypeHandle);
        Console.WriteLine("stack is deep but finite: " + (Depth() > 1000));

        string made = new('z', 5);
        Console.WriteLine($"{string.IsInterned(made) == null} {ReferenceEquals(string.Intern(made), made)} " +
            $"{ReferenceEquals(string.Intern(new string('z', 5)), made)} {ReferenceEquals(string.Intern(made[..2]), "zz")}");
        Console.WriteLine($"{Assembly.GetExecutingAssembly() == typeof(Program).Assembly} {Assembly.GetEntryAssembly() == typeof(Program).Assembly} " +
            $"{typeof(Program).Assembly.GetManifestResourceNames().Length}");
    }
}
