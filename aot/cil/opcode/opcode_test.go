package opcode

import "testing"

func TestDecode(t *testing.T) {
	for _, test := range []struct{ code, want string }{
		{"\x00", "nop"},
		{"\x05", "ldarg 3"},
		{"\x13\xF0", "stloc 240"},
		{"\xFE\x0D\x01\x80", "ldloca 32769"},
		{"\x15", "ldc.i4 -1"},
		{"\x1E", "ldc.i4 8"},
		{"\x1F\x80", "ldc.i4 -128"},
		{"\x20\xFE\xFF\xFF\xFF", "ldc.i4 -2"},
		{"\x21\x00\x00\x00\x00\x01\x00\x00\x00", "ldc.i8 4294967296"},
		{"\x22\x00\x00\xC0\xBF", "ldc.r4 -1.5"},
		{"\x37\xFD", "blt.un IL_0000"},
		{"\xDE\x10", "leave IL_0013"},
		{"\x38\xFB\xFF\xFF\xFF", "br IL_0001"},
		{"\x45\x02\x00\x00\x00\x02\x00\x00\x00\xF2\xFF\xFF\xFF", "switch IL_0010 IL_0000"},
		{"\x6F\x07\x00\x00\x0A", "callvirt MemberRef[7]"},
		{"\xFE\x12\x02", "unaligned. 2"},
		{"\x24", "invalid"},
		{"\xFE", "invalid"},
		{"\xFE\xFF", "invalid"},
		{"\x20\x01", "invalid"},
		{"\x45\xFF\xFF\xFF\xFF", "invalid"},
	} {
		code := []byte("\x00" + test.code)
		if in := Decode(code, 1); in.String() != test.want || in.Next != len(code) {
			t.Errorf("% x: got %v up to %d, want %s", test.code, in, in.Next, test.want)
		}
	}
}
