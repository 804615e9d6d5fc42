// The evaluation stack may hold different but compatible types where paths join, and unreachable code is never checked.
.assembly extern mscorlib {}
.assembly stack_merges {}

.method static float64 Float(bool wide)
{
  ldarg.0
  brtrue Wide
  ldc.r4 0.5
  br Join
Wide:
  ldc.r8 0.1
Join:
  ret
}

.method static float64 FloatReversed(bool narrow)
{
  ldarg.0
  brtrue Narrow
  ldc.r8 0.1
  br Join
Narrow:
  ldc.r4 0.5
Join:
  ret
  ldloc.3
  pop
  pop
  ret
}

.method static void Main()
{
  .entrypoint
  ldc.i4.0
  call float64 Float(bool)
  call void [mscorlib]System.Console::WriteLine(float64)
  ldc.i4.1
  call float64 Float(bool)
  call void [mscorlib]System.Console::WriteLine(float64)
  ldc.i4.0
  call float64 FloatReversed(bool)
  call void [mscorlib]System.Console::WriteLine(float64)
  ldc.i4.1
  call float64 FloatReversed(bool)
  call void [mscorlib]System.Console::WriteLine(float64)
  ret
}
