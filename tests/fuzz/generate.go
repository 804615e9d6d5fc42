package fuzz

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

type generator struct {
	*rand.Rand
	callable  int // how many methods come before this one
	places    int
	counters  []string // of the loops around the current point
	inLoop    bool     // break and continue are allowed
	inCatch   bool     // a rethrow is allowed
	inFinally bool     // return is not
}

const locals = `
        if (--Fuzz.Fuel < 0) return a;
        int i0 = a, i1 = $k, i2 = (int)b, captured = 3; long l0 = b, l1 = $k; double d0 = a, d1 = 0.5; bool flag = a > 1; int? maybe = null;
        Small s0 = default; Mixed m0 = default, m1 = new() { N = node }; Large big = default; Union u = new() { L = b };
        Node n0 = new Node(), n1 = node ?? n0; Func<int, int> function = x => x + 1;
        int[] ints = [1, 2, 3, 4, a, 6], others = new int[4 + (a & 3)]; long[] longs = new long[5]; byte[] bytes = [200, 1, 2, 3, 4]; var smalls = new Small[4];
        Span<int> span = others;`

const result = `return i0 + i1 * 3 + i2 + l0 + l1 + (long)(d0 + m0.D) + s0.Size(3) + m1.S.A + big.First.S.B + u.L + ints[1] + others[2];`

var simpleStatements = []string{
	"$i = $int;", "$i = $int;", "$i += $int;", "$i++;", "$l = $long;", "$l ^= $long;", "$d = $double;", "flag = $bool;",
	"$n = $node;", "$n.Next = $node;", "$s = $small;", "$m = $mixed;", "$s.Step($int);", "$s.B = (byte)$int;", "$m.F = (float)$double;",
	"big = Fuzz.Opaque(big);", "big = new Large { Second = big.First, Tail = (sbyte)$int };", "u.Across = (short)$int;", "u.Top ^= (byte)$int;", "u.Low = (uint)$long;",
	"bytes[$index] += (byte)$int;", "$array[$index] += $int;", "$array[$counter] = $array[$counter] + $i;", "l0 += $array[$counter];", "others = $array;",
	"span = $array.AsSpan($index);", "span = span.Slice(0, $index);", "maybe = $bool ? $int : null;", "function = x => x ^ captured;", "function = $node.Weigh;",
	"Fuzz.Swap(ref $i, ref $i);", "Fuzz.Swap(ref $m, ref $m);", "Fuzz.Larger(ref $i, ref $i) -= $k;", "(i0, i1, i2) = (i1, i2, i0);",
	"Fuzz.Mix($int);", "Fuzz.Mix($int);", "Fuzz.Mix($long);", "Fuzz.Mix($double);", "Fuzz.Mix($call);", "l1 += $call;",
	"smalls[$index].A += $int;", "{ ref long cell = ref longs[$index]; l0 += longs[1]; Unsafe.As<long, double>(ref cell) += 1; l1 ^= longs[1]; }", "i1 += i0 / 7 + i0 % 7;",
	"Fuzz.Wide[$int & 31] = $int;", "Fuzz.Grid[$index, $counter] += $int;", "i2 ^= Fuzz.Grid[$counter, $index];",
	"{ int[] p = $wide, q = $wide; int c = $int, at = $index; for (int j = $index; j $limit; j++) $lane; }",
	"{ int[] p = $wide, q = $wide; int c = $int, at = $index; for (int j = $index; j $limit; j++) $lane; }",
	"{ int[] p = $wide, q = $wide; int c = $int, at = $index; for (int j = 0; j $limit; j++) { $lane; $lane; } }",
	"foreach (int item in Fuzz.Count($int & 7, $int)) l0 += item;",
	"if ($bool) throw new Minor($int);", "if ($bool && $bool) throw new Major();",
}

var loopHeaders = []string{
	"for (int # = 0; # < $k % 6; #++)", "for (int # = 0; # < ints.Length; #++)", "for (int # = $index; # < Math.Min($i, 7); #++)",
	"for (int # = $array.Length - 1; # >= 0; #--)", "for (int # = 0; # < span.Length; # += 2)", "for (int # = -1 + ($i & 3), end# = $i & 7; # < end#; #++)",
	"for (int # = -1; # <= 1; #++)", "for (int # = 4; # > 0; # >>= 1)", "for (int # = 3; # != 0; #--)",
	"for (int # = 1; # <= (a & 7); #++)", "foreach (int # in $array)", "foreach (int # in Fuzz.Count($k % 4, $i))", "foreach (int # in new List<int> { $i & 3, 2 })",
}

var catchHeaders = []string{"catch (Minor #)", "catch (Major #)", "catch (ArithmeticException #)", "catch (SystemException #)", "catch (Exception #)"}

// Generate makes a program that always ends, and whose outcome .NET defines.
func Generate(seed uint64) Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	var p Program
	for count := 1 + g.IntN(3); g.callable < count; g.callable++ {
		name := fmt.Sprint("M", g.callable)
		if g.callable == count-1 {
			name = "Run"
		}
		attribute := g.pick([]string{"", "[MethodImpl(MethodImplOptions.AggressiveInlining)] "})
		header := fmt.Sprintf("%spublic static long %s(int a, long b, Small small, Node node) {", attribute, name)
		body := g.block(g.IntN(4))
		p.methods = append(p.methods, &statement{header + g.expand(locals, 0) + "§" + result + " }", [][]*statement{append(body, g.block(2)...)}})
	}
	return p
}

func (g *generator) block(depth int) (statements []*statement) {
	for range 1 + g.IntN(3) {
		statements = append(statements, g.statement(depth))
	}
	return statements
}

func (g *generator) statement(depth int) *statement {
	compound := func(template string) *statement {
		s := &statement{text: g.expand(template, 2)}
		for range strings.Count(template, "§") {
			s.blocks = append(s.blocks, g.block(depth-1))
		}
		return s
	}
	if depth <= 0 || g.IntN(3) == 0 {
		return &statement{text: g.expand(g.simpleTemplate(), g.IntN(4))}
	}
	switch g.IntN(10) {
	case 0:
		return compound("if ($bool) {§}")
	case 1:
		return compound("if ($bool) {§} else {§}")
	case 2:
		return compound(g.pick([]string{"switch ($int & 7) { case 0: §break; case 1: case 4: §goto case 2; case 2: §break; }", "switch ($int) { case 0: case 1: case 3: case 5: §break; }", "using ($mixed) {§}"}))
	case 3, 4, 5:
		return g.loop(depth)
	}
	return g.try(depth)
}

func (g *generator) simpleTemplate() string {
	switch choice := g.IntN(24); {
	case choice < 2 && g.inLoop:
		return g.pick([]string{"if ($bool) break;", "if ($bool) continue;"})
	case choice == 2 && !g.inFinally:
		return "if ($bool) return $long;"
	case choice < 6 && g.inCatch:
		return "if ($bool) throw;"
	}
	return g.pick(simpleStatements)
}

func (g *generator) loop(depth int) *statement {
	counter := fmt.Sprint("k", len(g.counters))
	header, wasInLoop := g.expand(strings.ReplaceAll(g.pick(loopHeaders), "#", counter), 1), g.inLoop
	g.counters, g.inLoop = append(g.counters, counter), true
	body := g.block(g.IntN(depth))
	g.counters, g.inLoop = g.counters[:len(g.counters)-1], wasInLoop
	return &statement{header + " {§}", [][]*statement{body}}
}

func (g *generator) try(depth int) *statement {
	s, outer := &statement{"try {§}", [][]*statement{g.block(depth - 1)}}, *g
	for _, header := range catchHeaders {
		if g.IntN(4) > 0 {
			continue
		}
		exception := g.expand("e$place", 0)
		if header = strings.ReplaceAll(header, "#", exception); g.IntN(3) == 0 {
			header += g.expand(" when (Fuzz.Note($place, $bool))", 2)
		}
		g.inCatch = true
		s.text, s.blocks = s.text+g.expand(" "+header+" { Fuzz.Caught($place, "+exception+");§}", 0), append(s.blocks, g.block(g.IntN(depth)))
	}
	if len(s.blocks) == 1 || g.IntN(3) == 0 {
		g.inCatch, g.inLoop, g.inFinally = false, false, true
		s.text, s.blocks = s.text+" finally {§}", append(s.blocks, g.block(g.IntN(depth)))
	}
	g.inCatch, g.inLoop, g.inFinally = outer.inCatch, outer.inLoop, outer.inFinally
	return s
}
