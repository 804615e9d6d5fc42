// System.Type spells, classifies and relates types as .NET does.
using System;
using System.Collections.Generic;

namespace Shop.Stock;

public interface IItem;
public class Item : IItem;
public enum Grade : byte { A }
public delegate void Handler();

public class Shelf<T>
{
    public struct Slot;
    internal class Bin<U>;
}

static unsafe class Program
{
    static void Main()
    {
        Type[] types =
        [
            typeof(int), typeof(string), typeof(void), typeof(object), typeof(Grade), typeof(Grade?), typeof(IItem), typeof(Handler),
            typeof(Item[]), typeof(int[,][]), typeof(byte*), typeof(Span<char>), typeof(Shelf<>), typeof(Shelf<Item>),
            typeof(Shelf<int>.Slot), typeof(Shelf<int>.Bin<string[]>), typeof(Shelf<>.Bin<>), typeof(Shelf<>).GetGenericArguments()[0],
            typeof(Enum), typeof(DateTime), typeof(nint), typeof(Program),
        ];
        foreach (Type t in types)
        {
            Console.WriteLine($"{t.Name} | {t} | {t.Namespace} | in {t.DeclaringType?.Name} | base {t.BaseType} | {Type.GetTypeCode(t)}");
            (bool Holds, string Name)[] traits =
            [
                (t.IsClass, "class"), (t.IsValueType, "value"), (t.IsInterface, "interface"), (t.IsEnum, "enum"),
                (t.IsPrimitive, "primitive"), (t.IsArray, "array"), (t.IsSZArray, "vector"), (t.IsPointer, "pointer"),
                (t.IsByRefLike, "byref-like"), (t.IsAbstract, "abstract"), (t.IsSealed, "sealed"), (t.IsNested, "nested"),
                (t.IsVisible, "visible"), (t.IsGenericType, "generic"), (t.IsGenericTypeDefinition, "definition"),
                (t.IsGenericParameter, "parameter"), (t.ContainsGenericParameters, "open"), (t.FullName == null, "nameless"),
            ];
            Console.WriteLine("    " + string.Join(" ", Array.ConvertAll(Array.FindAll(traits, x => x.Holds), x => x.Name)));
        }

        Console.WriteLine(typeof(Dictionary<string, int[]>).FullName);
        Console.WriteLine(typeof(int?[]).AssemblyQualifiedName);
        Console.WriteLine(typeof(Shelf<>.Bin<>).FullName);
        Console.WriteLine($"{typeof(int).Assembly.GetName().Name} {typeof(Item).Assembly == typeof(Grade).Assembly}");
        Console.WriteLine($"{typeof(Shelf<>).MakeGenericType(typeof(Item)) == typeof(Shelf<Item>)} {typeof(Item).MakeArrayType()}");
        Console.WriteLine($"{typeof(int[,]).GetArrayRank()} {typeof(byte*).GetElementType()} {Enum.GetUnderlyingType(typeof(Grade))}");
        Console.WriteLine($"{typeof(Item).IsSubclassOf(typeof(object))} {typeof(Item).IsSubclassOf(typeof(IItem))} " +
            $"{typeof(object).IsAssignableFrom(typeof(IItem))} {typeof(int?).IsInstanceOfType(3)} {typeof(IItem).IsInstanceOfType(null)}");
        Console.WriteLine($"{Type.GetTypeFromHandle(typeof(Item).TypeHandle).Name} {Type.GetTypeHandle(1).Equals(typeof(int).TypeHandle)}");
        Console.WriteLine(typeof(Item).GetType());
    }
}
