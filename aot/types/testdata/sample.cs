#pragma warning disable CS0169, CS0649
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

return;

struct Padded { byte a; long b; short c; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { byte a; long b; short c; }
[StructLayout(LayoutKind.Explicit)] struct Union { [FieldOffset(0)] float f; [FieldOffset(0)] long l; [FieldOffset(8)] object o; }
struct Mixed { byte a; object b; int c; string d; }
[InlineArray(3)] struct Three { Mixed element; }
unsafe struct Fixed { fixed byte bytes[11]; }
struct Empty;
enum Small : byte { None }

interface IGet<out T> { T Get(); }
interface IPut<in T> { void Put(T value); }
interface IName { string Name() => "default"; }
interface IBetterName : IName { string IName.Name() => "better"; }

class Base<T> : IGet<T>, IName
{
    public virtual T Get() => default;
    public virtual void Overloaded(T value) { }
    public virtual void Overloaded(int value) { }
    public virtual object Clone() => null;
}

class Middle<T> : Base<T>, IBetterName
{
    public override void Overloaded(T value) { }
    public override Middle<T> Clone() => null;
}

class Leaf : Middle<string>, IPut<object>
{
    public override string Get() => null;
    public override Leaf Clone() => null;
    void IPut<object>.Put(object value) { }
    ~Leaf() { }
}

class Hider : Leaf { public new virtual string Get() => null; }
