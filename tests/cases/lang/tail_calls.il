// Tail calls run in constant stack: direct, virtual, indirect, to a method with more arguments, with a large struct, and by jmp.
.assembly extern mscorlib {}
.assembly tail_calls {}

.class sequential sealed Large extends [mscorlib]System.ValueType
{
  .field public int64 A
  .field public int64 B
  .field public int64 C
  .field public int64 D
  .field public int64 E
  .field public int64 F
  .field public int64 G
  .field public string Text
}

.class Counter extends [mscorlib]System.Object
{
  .method public specialname rtspecialname instance void .ctor() { ret }

  .method public virtual instance int32 Down(int32 n)
  {
    ldarg.1
    brtrue More
    ldc.i4.7
    ret
  More:
    ldarg.0
    ldarg.1
    ldc.i4.1
    sub
    tail. callvirt instance int32 Counter::Down(int32)
    ret
  }
}

.method static int32 Few(int32 n)
{
  .maxstack 12
  ldarg.0
  brtrue More
  ldc.i4.1
  ret
More:
  ldc.i4.1 ldc.i4.2 ldc.i4.3 ldc.i4.4 ldc.i4.5 ldc.i4.6 ldc.i4.7 ldc.i4.8 ldc.i4.0 ldc.i4.1
  ldarg.0
  tail. call int32 Many(int32, int32, int32, int32, int32, int32, int32, int32, int32, int32, int32)
  ret
}

.method static int32 Many(int32 a, int32 b, int32 c, int32 d, int32 e, int32 f, int32 g, int32 h, int32 i, int32 step, int32 n)
{
  ldarg n
  ldarg step
  sub
  ldftn int32 Jump(int32)
  tail. calli int32(int32)
  ret
}

.method static int32 Jump(int32 n)
{
  jmp int32 Few(int32)
}

.method static valuetype Large Swap(valuetype Large first, valuetype Large second, int32 n)
{
  ldarg.2
  brtrue More
  ldarg.0
  ret
More:
  ldarga first
  ldarg.0
  ldfld int64 Large::G
  ldc.i8 1
  add
  stfld int64 Large::G
  ldarg.1
  ldarg.0
  ldarg.2
  ldc.i4.1
  sub
  tail. call valuetype Large Swap(valuetype Large, valuetype Large, int32)
  ret
}

.method static void Main()
{
  .entrypoint
  .locals init (valuetype Large first, valuetype Large second)
  ldc.i4 2000000
  call int32 Few(int32)
  call void [mscorlib]System.Console::WriteLine(int32)

  newobj instance void Counter::.ctor()
  ldc.i4 2000000
  callvirt instance int32 Counter::Down(int32)
  call void [mscorlib]System.Console::WriteLine(int32)

  ldloca second
  ldstr "second"
  stfld string Large::Text
  ldloc first
  ldloc second
  ldc.i4 1000001
  call valuetype Large Swap(valuetype Large, valuetype Large, int32)
  dup
  ldfld string Large::Text
  call void [mscorlib]System.Console::WriteLine(string)
  ldfld int64 Large::G
  call void [mscorlib]System.Console::WriteLine(int64)
  ret
}
