using System;

static class Table { public static readonly int[] Squares = Fill(); static int[] Fill() { var a = new int[9]; for (int i = 0; i < 9; i++) a[i] = i * i; return a; } }
static class Constant { public static readonly long Value = Math.Abs(-42L); }
static class Derived { public static readonly long Value = Constant.Value + 1; }

static class Counter { public static int Value = 1; }
static class ReadsAVariable { public static readonly int Value = Counter.Value; }
static class ReadsAnArray { public static readonly int Value = Table.Squares[2]; }
static class WritesElsewhere { static WritesElsewhere() => Counter.Value++; }
static class Throws { static readonly int Zero = int.Min(0, 1), Value = 1 / Zero; }
static class NeverEnds { static NeverEnds() { while (true) { } } }
static class TooLarge { public static readonly byte[] Bytes = new byte[1 << 20]; }
static class HoldsReferences { public static readonly object[] Objects = new object[1]; }
static class Ping { public static readonly int Value = Pong.Value + 1; }
static class Pong { public static readonly int Value = Ping.Value + 1; }

static class Program { static void Main() { } }
