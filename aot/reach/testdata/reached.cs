abstract class Shape { public abstract int Sides(); public virtual int Uncalled() => 0; }
class Made : Shape { public override int Sides() => 3; public override int Uncalled() => 1; }
class OnlyNamed : Shape { public override int Sides() => 4; }

static class Choices
{
    static int count;

    static bool Shallow<T>() => typeof(T) == typeof(int);
    static bool Nested<T>() => !Shallow<T>();
    static bool Endless() => Endless();

    public static int RuledOut() => ++count;
    public static int RuledIn() => --count;
    public static int Undecided() => count;

    public static int Choose<T>() => (Nested<T>() ? RuledOut() : RuledIn()) + (Endless() ? Undecided() : 0);
}

static class Program
{
    static Shape? shape;

    static int Main()
    {
        shape ??= new Made();
        return shape.Sides() + (shape is OnlyNamed ? 1 : 0) + Choices.Choose<int>();
    }
}
