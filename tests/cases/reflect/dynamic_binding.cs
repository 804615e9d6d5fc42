// C#'s dynamic, over the program's own types, the framework's, and objects that bind for themselves.
using System;
using System.Collections.Generic;
using System.Dynamic;
using Microsoft.CSharp.RuntimeBinder;

dynamic one = 1, half = 0.5, text = "abc", dog = new Dog(), list = new List<int> { 1 }, bag = new Bag(), expando = new ExpandoObject();
dynamic twice = (Func<int, int>)(x => x * 2), point = new { X = 1, Y = "s" }, day = new DateTime(2020, 1, 1);
dog.Name = "rex";
list.Add(2);
expando.Age = 3;
expando.Age++;
long widened = one;
Show(one + half, text.Length + text.ToUpper(), dog.Speak(2) + dog.Name, dog.Same(3), list[1], bag.Anything, expando.Age, widened);
Show(twice(4), point.X + point.Y, (day + TimeSpan.FromDays(1)).Day, Dog.Visit(dog), Dog.Visit(one), one > 3);
try
{
    dog.Fly();
}
catch (RuntimeBinderException e)
{
    Console.WriteLine(e.Message);
}

static void Show(params object[] values) => Console.WriteLine(string.Join(" ", values));

class Dog
{
    public string Name { get; set; }
    public string Speak(int times) => "woof" + times;
    public T Same<T>(T value) => value;
    public static string Visit(Dog dog) => "dog";
    public static string Visit(object other) => "other";
}

class Bag : DynamicObject
{
    public override bool TryGetMember(GetMemberBinder binder, out object result) => (result = binder.Name) is not null;
}
