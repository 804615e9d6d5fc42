// Expression trees are built by the compiler and by hand, printed, compiled and queried through IQueryable.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;

record Item(string Name, int Count, decimal? Price);
delegate void Doubler(ref int value);

static class Program
{
    static void Main()
    {
        int least = 2;
        Expression<Func<Item, bool>> plenty = item => item.Count >= least && item.Name.StartsWith("a") && item.Price != null;
        Console.WriteLine(plenty.Body.NodeType + " " + ((BinaryExpression)plenty.Body).Right);
        Func<Item, bool> test = plenty.Compile();
        Console.WriteLine($"{test(new("apple", 3, 1m))} {test(new("apple", 1, 1m))} {test(new("axe", 5, null))}");

        Expression<Func<int, double, string, Item>> make = (count, price, name) => new Item(name.ToUpperInvariant() + count, Math.Abs(count), (decimal)price);
        Console.WriteLine(make + " = " + make.Compile()(-4, 2.5, "pen"));

        ParameterExpression parameter = Expression.Parameter(typeof(Item), "i");
        var getter = Expression.Lambda<Func<Item, object>>(Expression.Convert(Expression.Property(parameter, "Count"), typeof(object)), parameter);
        Console.WriteLine(getter + " = " + getter.Compile()(new("x", 7, null)));

        LambdaExpression untyped = Expression.Lambda(typeof(Func<Item, string>), Expression.Property(parameter, "Name"), parameter);
        Console.WriteLine(untyped.Compile().DynamicInvoke(new Item("untyped", 0, null)));

        ParameterExpression value = Expression.Parameter(typeof(int).MakeByRefType());
        int number = 21;
        Expression.Lambda<Doubler>(Expression.MultiplyAssign(value, Expression.Constant(2)), value).Compile()(ref number);
        Console.WriteLine(number);

        Expression<Func<int[], int>> divide = numbers => numbers.Sum(n => 12 / n);
        try
        {
            Console.WriteLine(divide.Compile()([1, 2, 3]));
            divide.Compile()([0]);
        }
        catch (DivideByZeroException)
        {
            Console.WriteLine("the exception is not wrapped");
        }

        List<Item> items = [new("b", 2, null), new("a", 3, 1m), new("c", 1, 2m)];
        Console.WriteLine(string.Join(" ", items.AsQueryable().Where(i => i.Count > 1).OrderBy(i => i.Name).Select(i => i.Name.Length + i.Count)));

        int[] wanted = [1, 3]; // Contains is a span's here
        Console.WriteLine(items.AsQueryable().Count(i => wanted.Contains(i.Count)));
        Console.WriteLine(Expression.Lambda(Expression.Add(Expression.Constant(1m), Expression.Constant(2m))).Compile().DynamicInvoke());
    }
}
