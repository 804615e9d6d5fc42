// Static fields that are placed on the same data share their storage.
.assembly extern mscorlib {}
.assembly overlapping_data {}

.data Bytes = bytearray (01 02 03 04 05 06 07 08)

.class Program extends [mscorlib]System.Object
{
  .field static unsigned int8 Narrow at Bytes
  .field static int64 Wide at Bytes

  .method static void Main()
  {
    .entrypoint
    ldc.i4 0xFF
    stsfld unsigned int8 Program::Narrow
    ldsfld int64 Program::Wide
    call void [mscorlib]System.Console::WriteLine(int64)
    ret
  }
}
