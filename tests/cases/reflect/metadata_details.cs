// The corners of reflection that libraries lean on: constraints, modifiers, interface maps, invokers and modules.
using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

Type parameter = typeof(Kennel<>).GetGenericArguments()[0], methodParameter = typeof(Dog).GetMethod("Same").GetGenericArguments()[0];
Show(parameter.GetGenericParameterConstraints());
Show(parameter.BaseType, parameter.GetInterfaces()[0], parameter.GenericParameterAttributes);
Show(methodParameter.DeclaringMethod, methodParameter.GenericParameterAttributes, methodParameter.GetGenericParameterConstraints()[0]);
try
{
    typeof(Kennel<>).MakeGenericType(typeof(int));
}
catch (ArgumentException e)
{
    Show(e.Message);
}

InterfaceMapping map = typeof(Dog).GetInterfaceMap(typeof(IPet));
Show(map.InterfaceMethods);
Show(Array.ConvertAll(map.TargetMethods, method => method.DeclaringType + "." + method.Name));
Show(typeof(Dog).GetProperty("Id").SetMethod.ReturnParameter.GetRequiredCustomModifiers());
Show(typeof(Dog).GetField("Awake").GetRequiredCustomModifiers());
Show(typeof(Dog).GUID, typeof(Dog).GetEvent("Barked").GetRaiseMethod(), typeof(Dog).GetMember("Add", MemberTypes.Method, (BindingFlags)20).GetType());
Show(typeof(Packed).StructLayoutAttribute.Value, typeof(Packed).StructLayoutAttribute.Pack, typeof(Packed).StructLayoutAttribute.Size);
unsafe
{
    Show(typeof(delegate*<int, string, void>), typeof(delegate*<int, long>).GetFunctionPointerReturnType());
}

object[] arguments = [1, 2];
object dog = ConstructorInvoker.Create(typeof(Dog).GetConstructor([])).Invoke();
MethodInvoker add = MethodInvoker.Create(typeof(Dog).GetMethod("Add"));
Show(add.Invoke(dog, 3, 4), add.Invoke(dog, arguments.AsSpan()), arguments[1], ((int[])Activator.CreateInstance(typeof(int[]), 3)).Length);
RuntimeHelpers.PrepareMethod(typeof(Dog).GetMethod("Add").MethodHandle);

Module module = typeof(Dog).Module;
Show(module.ModuleVersionId != Guid.Empty, module.IsDefined(typeof(RefSafetyRulesAttribute)), module.Assembly.GetReferencedAssemblies()[0]);

static void Show(params object[] values) => Console.WriteLine(string.Join(", ", values));

interface IPet
{
    string Name();
    void Feed();
    int Legs() => 4;
}

class Animal
{
    public string Name() => "animal";
}

[Guid("11111111-2222-3333-4444-555555555555")]
class Dog : Animal, IPet
{
    public volatile bool Awake;
    public event Action Barked { add { } remove { } }
    public int Id { get; init; }
    public T Same<T>(T value) where T : struct, IComparable<T> => value;
    public int Add(int a, ref int b) => b += a;
    void IPet.Feed() { }
}

class Kennel<T> where T : Animal, IPet, new();

[StructLayout(LayoutKind.Sequential, Pack = 2, Size = 12)]
struct Packed;
