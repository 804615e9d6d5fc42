package fuzz

import (
	"fmt"
	"strings"
)

// Expressions and statements are made from templates, in which each of these is
// replaced by something random:
//
//	$int $long $double $bool $node $small $mixed   an expression of that type
//	$i $l $d $n $s $m                              a variable or field of that type
//	$array $index $k $place                        an int[], an index, a small constant, a fresh number
//	$wide $limit $lane $element                    the parts of a loop that might be vectorised
//
// No expression is a constant, because C# rejects some that are.
var templates = map[string][]string{
	"i": {
		"i0", "i0", "i1", "i1", "i2", "i2", "a", "captured", "Fuzz.Counter", "$s.A", "$s.A", "$n.X", "u.High",
		"$array[$index]", "span[$index]",
	},
	"l":     {"l0", "l0", "l1", "l1", "b", "Fuzz.Total", "$n.Y", "big.L", "u.L", "longs[$index]"},
	"d":     {"d0", "d0", "d1", "$m.D"},
	"n":     {"n0", "n0", "n0", "n1", "n1", "node", "node", "node", "Fuzz.Shared"},
	"s":     {"s0", "s0", "small", "small", "$m.S", "$n.S", "smalls[$index]"},
	"m":     {"m0", "m0", "m1", "big.First", "big.Second"},
	"array": {"ints", "ints", "ints", "others", "$n.Items"},
	"index": {"$i & 3", "i0 & 3", "i1 & 1", "0", "1", "2", "3", "(int)((uint)i2 % 3)", "$counter", "$counter", "$counter", "$counter + 1", "$counter - 1", "a & 7"},
	"wide":  {"Fuzz.Wide", "Fuzz.Wide", "Fuzz.Wider", "Fuzz.Wider", "$array"},
	"limit": {"< p.Length", "< p.Length", "< q.Length - 3", "<= (a & 63)", "< 20"},
	"lane": {
		"p[j] = $element", "p[j] += $element", "p[j + 1] = $element", "i1 += $element", "l1 += $element", "i2 ^= $element",
		"i0 = Math.Max(i0, $element)", "if ($element > c) i1++", "Fuzz.Reals[j] = Fuzz.Reals[j] * d1 + Fuzz.Reals[j + at]", "Fuzz.Octets[j] = (byte)$element",
	},
	"element": {"p[j]", "q[j]", "q[j + at]", "(q[j] * c)", "(p[j] ^ j)", "((q[j] + c) >> 3)", "(p[j] - q[j] & 0xff)", "Math.Min(q[j], c)", "Fuzz.Octets[j]"},
	"k":       {"1", "2", "3", "4", "5", "7", "8", "10", "31", "32", "100", "255", "1000", "65537", "int.MaxValue"},
	"int": {
		"($int + $int)", "($int - $int)", "($int * $int)", "($int & $int)", "($int | $int)", "($int ^ $int)",
		"($int + $k)", "($int - $k)", "($int * $k)", "($int / $k)", "($int % $k)", "($int & $k)", "($int / -$k)",
		"(int)((uint)$int / $k)", "(int)((uint)$int % $k)", "($int / ($int | 1))", "($int % $int)",
		"($int << $int)", "($int >> $k)", "($int >>> $int)", "(- $int)", "(~$int)", "checked($int + $k)", "checked($int * $i)",
		"(int)$long", "(int)$double", "(int)(byte)$int", "(int)(sbyte)$long", "(int)(short)$int", "(int)(char)$int", "(int)checked((ushort)($int & 0x100ff))",
		"($bool ? $int : $int)", "($bool ? 1 : 0)", "Math.Max($int, $int)", "Math.Min($int, $k)", "Math.Abs($int)", "int.RotateLeft($int, $int)", "int.PopCount($int)",
		"(int)$s.B", "(int)$s.C", "(int)big.Tail", "(int)u.Across", "(int)u.Top", "(int)bytes[$index]", "$small.A", "$array.Length", "span.Length",
		"$node.Weigh($int)", "($node?.X ?? $int)", "Fuzz.Apply(x => x * $k + captured++, $int)", "function($int)", "Fuzz.Opaque($int)",
		"($i++)", "(i1 = $int)", "(int)(object)$int", "(maybe ?? $int)", "($int switch { 0 => $int, 1 => $k, 2 or 3 => $i, < 0 => $k, _ => $int })",
	},
	"long": {
		"($long + $long)", "($long - $int)", "($long * $long)", "($long ^ $long)", "($long & $long)", "($long / $k)", "($long % $k)", "($long / ($long | 1))",
		"(long)((ulong)$long / $k)", "(long)((ulong)$long % 0xF123456789ABCDEF)", "($long << $int)", "($long >> $k)", "($long >>> $k)", "($long + 0x123456789)",
		"(long)$int", "(long)(uint)$int", "(long)$double", "(long)(ulong)$double", "checked($long * $k)", "checked($long - $int)", "(long)u.Low",
		"($bool ? $long : $long)", "Fuzz.Measure($small, $int)", "((IShape)$small).Size($k)", "((IShape)$node).Size($int)", "$call", "$call", "$call",
	},
	"double": {
		"($double + $double)", "($double - $k)", "($double * $double)", "($double / $double)", "($double / 4)", "($double * 0.1)", "(- $double)", "($double % 3.5)",
		"(double)$int", "(double)$long", "(double)(ulong)$long", "(double)(float)$double", "(double)(float)$long", "(double)($m.F * $int)",
		"Math.Sqrt($double)", "Math.Abs($double)", "Math.Floor($double)", "Math.Max($double, $double)", "($bool ? $double : $double)", "$mixed.D",
	},
	"bool": {
		"($int < $int)", "($int <= $k)", "($int >= 0)", "($int == $int)", "($int != 0)", "($i > $i)", "((uint)$int < (uint)$int)", "(($int & 1) == 0)", "(($int & 3) == 1)",
		"($int is 1 or 3 or 4 or 9)", "($int is >= -2 and <= 5)", "($int is < 0 or > 3)", "($int is not (2 or 3 or 4 or 6 or 65))", "((uint)$int is 0 or 7 or > 4000000000)",
		"($int is int.MinValue or int.MaxValue or -1)", "($int % 4 == 0)", "($long % 2 != 0)", "(($int & 4) == 4)",
		"($long < $long)", "((ulong)$long >= $k)", "($double < $double)", "!($double >= $double)", "($double == $double)",
		"($bool && $bool)", "($bool || $bool)", "($bool ^ $bool)", "!$bool", "($n == null)", "($n != $n)", "($node is Leaf)", "maybe.HasValue",
	},
	"node": {
		"$n", "$n", "$n", "new Node { X = $int }", "new Leaf { Y = $long, Next = $n }", "new Fragile { X = $int, S = $s }",
		"($n.Next ?? $n)", "($m.N ?? node)", "($bool ? $node : $n.Next)", "Fuzz.Opaque($node)", "((Node)((Node)$node as Leaf) ?? $n)", "((Node)(Leaf)$n)",
	},
	"small": {"$s", "new Small { A = $int, B = (byte)$int }", "($bool ? $s : default)", "Fuzz.Opaque($s)", "((Small)(object)$s)", "($s with { C = (short)$int })"},
	"mixed": {"$m", "$m.Scaled($int)", "new Mixed { D = $double, N = $node, S = $small }", "Fuzz.Opaque($m)"},
}

// atoms are what an expression becomes when it may nest no deeper.
var atoms = map[string]string{"int": "$i", "long": "$l", "double": "$d", "bool": "flag", "node": "$n", "small": "$s", "mixed": "$m"}

func (g *generator) pick(choices []string) string { return choices[g.IntN(len(choices))] }

func (g *generator) expand(template string, depth int) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(template, "$")
		if out.WriteString(before); !found {
			return out.String()
		}
		template = strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz")
		out.WriteString(g.replacement(rest[:len(rest)-len(template)], depth))
	}
}

func (g *generator) replacement(name string, depth int) string {
	switch {
	case name == "place":
		g.places++
		return fmt.Sprint(g.places)
	case name == "counter" && len(g.counters) == 0:
		return "(i1 & 3)"
	case name == "call" && g.callable > 0:
		return g.expand(fmt.Sprintf("M%d($int, $long, $small, $node)", g.IntN(g.callable)), min(depth-1, 1))
	case name == "call":
		return "b"
	case name == "counter", name == "int" && len(g.counters) > 0 && g.IntN(5) == 0:
		return g.pick(g.counters)
	case atoms[name] != "" && (depth <= 0 || name != "bool" && g.IntN(3) == 0):
		return g.expand(atoms[name], 0)
	}
	return g.expand(g.pick(templates[name]), depth-1)
}
