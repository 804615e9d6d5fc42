using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

Item[] stock = [new Tool("hammer", 12.5m, 800), new Food("rice", 2.25m, new DateOnly(2030, 1, 1)), new Tool("saw", 19m, 450)];
int unused = 1;

foreach (var group in from item in stock orderby item.Price group item by item.GetType().Name)
{
    Console.WriteLine($"{group.Key,-6}{string.Join(", ", group.Select(Describe))}");
}

try
{
    Console.WriteLine(await TotalAsync(Doubled(stock)));
}
catch (OverflowException error) when (error.Message is [_, ..])
{
    Console.WriteLine("too much");
}

static string Describe(Item item) => item switch
{
    Tool { Grams: > 500 } tool => $"a heavy {tool.Name}",
    Food(var name, _, { Year: var year }) => $"{name} until {year}",
    _ => item.Name,
};

static IEnumerable<T> Doubled<T>(IEnumerable<T> items)
{
    foreach (T item in items)
    {
        yield return item;
        yield return item;
    }
}

static async Task<decimal> TotalAsync(IEnumerable<Item> items)
{
    await Task.Yield();
    return items.Sum(item => item.Price);
}

abstract record Item(string Name, decimal Price);

sealed record Tool(string Name, decimal Price, int Grams) : Item(Name, Price);

sealed record Food(string Name, decimal Price, DateOnly Expires) : Item(Name, Price);
