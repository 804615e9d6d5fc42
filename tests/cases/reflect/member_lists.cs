// Members are listed, hidden, inherited and spelled by .NET's rules, and attributes keep every kind of argument.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

enum Big : long { Far = 1L << 40 }

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
class NoteAttribute(object value, params int[] numbers) : Attribute
{
    public Type Kind;
    public Big Size { get; set; }
    public override string ToString() => $"{value?.GetType().Name}:{value} [{string.Join(" ", numbers)}] {Kind} {Size}";
}

[AttributeUsage(AttributeTargets.All, Inherited = false)]
class LocalAttribute<T> : Attribute;

[Note("base"), Local<int>]
abstract class Shape
{
    public const Big Limit = Big.Far;
    public static string Unit = "cm";
    [ThreadStatic] public static int Depth;
    protected int Id = 5;
    int hidden;

    public event Action Moved;
    public string Label { get; private set; } = "shape";
    public virtual double Area => hidden;
    public int this[int index, string key] => index + key.Length;

    [Note(Big.Far, 1, 2, Kind = typeof(List<int[]>), Size = Big.Far)]
    public virtual string Draw(int times = 2, DayOfWeek day = DayOfWeek.Friday, decimal cost = 1.5m) => "shape";
    public virtual T Pick<T>(List<T> from) => from[0];
    public void Move() => Moved?.Invoke();
    public static Shape Make() => null;
    void Secret() => hidden++;

    public class Inner;
}

[Note(null)]
class Circle : Shape
{
    public override double Area => 3;
    public override string Draw(int times, DayOfWeek day, decimal cost) => $"circle {times} {day} {cost}";
    public override T Pick<T>(List<T> from) => from[^1];
    public new void Move() { }
    public void Scale(int by) => Console.WriteLine("by int");
    public void Scale(double by) => Console.WriteLine("by double " + by);
}

struct Counter { public int Count; public int? Add(int? amount) => Count += amount ?? 100; }

static class Program
{
    const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static void List(string title, IEnumerable<MemberInfo> members) => Console.WriteLine(title + ":" + string.Concat(
        members.Where(m => m.DeclaringType != typeof(object)).Select(m => $"\n  {m.DeclaringType.Name}: {m}").Order(StringComparer.Ordinal)));

    static void Try(Func<object> action)
    {
        try
        {
            Console.WriteLine(action());
        }
        catch (Exception e)
        {
            Console.WriteLine($"{e.GetType().Name}: {e.Message}");
        }
    }

    static void Main()
    {
        Type circle = typeof(Circle), shape = typeof(Shape);
        List("public", circle.GetMembers());
        List("private", circle.GetMembers(All & ~BindingFlags.Public));
        List("flattened", circle.GetMembers(BindingFlags.Public | BindingFlags.Static | BindingFlags.FlattenHierarchy));
        List("prefix", shape.GetMember("M*", All));
        Console.WriteLine($"{circle.GetProperty("Label").CanWrite} {shape.GetProperty("Label").CanWrite} {shape.GetNestedTypes()[0]} " +
            $"{circle.GetMethod("Move").DeclaringType} {circle.GetMethod("Draw").GetBaseDefinition().DeclaringType}");

        foreach (object attribute in circle.GetCustomAttributes(true).Concat(circle.GetMethod("Draw").GetCustomAttributes(true)))
            Console.WriteLine(attribute);
        Console.WriteLine($"{shape.IsDefined(typeof(LocalAttribute<>))} {circle.IsDefined(typeof(LocalAttribute<int>))}");
        Console.WriteLine(shape.GetMethod("Draw").CustomAttributes.Single());
        Console.WriteLine(string.Join(" ", shape.GetMethod("Draw").GetParameters().Select(p => $"{p.Name}={p.DefaultValue}")));

        var target = new Circle();
        Try(() => shape.GetMethod("Draw").Invoke(target, [Type.Missing, 1, Type.Missing]));
        Try(() => circle.GetMethod("Scale"));
        Try(() => circle.GetMethod("Scale", [typeof(float)]).Invoke(target, [(short)3]));
        Try(() => circle.InvokeMember("Scale", BindingFlags.InvokeMethod, null, target, [2]));
        Try(() => shape.GetMethod("Move").Invoke("text", null));
        Try(() => shape.GetMethod("Pick").MakeGenericMethod(typeof(string)).Invoke(target, [new List<string> { "first", "last" }]));
        Try(() => circle.GetProperty("Item").GetValue(target, [1, "abc"]));
        Try(() => shape.GetField("Limit").GetValue(null) + " " + shape.GetField("Unit").GetValue(null) + " " + circle.GetField("Id", All).GetValue(target));
        shape.GetField("Depth").SetValue(null, 9);
        shape.GetEvent("Moved").AddEventHandler(target, () => Console.WriteLine("moved at depth " + Shape.Depth));
        ((Shape)target).Move();

        object counter = new Counter();
        MethodInfo add = typeof(Counter).GetMethod("Add");
        Try(() => $"{add.Invoke(counter, [2])} {add.Invoke(counter, [null])} {typeof(Counter).GetField("Count").GetValue(counter)}");
        Try(() => add.CreateDelegate<Func<int?, int?>>(counter)(1));
        Try(() => shape.GetProperty("Area").GetMethod.CreateDelegate<Func<Shape, double>>()(target));
        Try(() => typeof(int).GetMethod("Parse", [typeof(string)]).CreateDelegate<Func<string, int>>()("12") + 1);
        Try(() => add.CreateDelegate<Action>());
        Func<string, int> parse = int.Parse;
        Try(() => $"{parse.Method} {new Action(Main).Method.Name} {parse.DynamicInvoke("7")}");
        Try(() => Activator.CreateInstance(typeof(List<>).MakeGenericType(typeof(Counter))));
        Try(() => Type.GetType("System.Collections.Generic.Dictionary`2[System.String,Circle]") + " " + Type.GetType("System.Uri, System").Name);
        Try(() => Type.GetType("Square", throwOnError: false) is null);
        Try(() => string.Join(" ", shape.Assembly.GetTypes().Where(t => t.IsSubclassOf(typeof(Attribute)) && t.Namespace == null).Select(t => t.Name)));
        Try(() => new { Name = "n", Size = 2 } is var anonymous ? string.Join(" ", anonymous.GetType().GetProperties().Select(p => p.GetValue(anonymous))) : null);
        Try(() => string.Join(" ", typeof(Big).GetFields().Select(f => f.Name)) + " " + Assembly.GetEntryAssembly().EntryPoint.Name);
    }
}
