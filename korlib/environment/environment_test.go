package environment

import "testing"

func TestLookup(t *testing.T) {
	t.Setenv("REDLINE_TEST_LONGER", "no")
	t.Setenv("REDLINE_TEST", "a=b")
	t.Setenv("REDLINE_EMPTY", "")
	for _, test := range []struct {
		name, want string
		found      bool
	}{{"REDLINE_TEST", "a=b", true}, {"REDLINE_EMPTY", "", true}, {"REDLINE_TES", "", false}} {
		if got, found := Lookup(test.name); got != test.want || found != test.found {
			t.Errorf("Lookup(%q) = %q, %v; want %q, %v", test.name, got, found, test.want, test.found)
		}
	}
}

func TestDecimal(t *testing.T) {
	for text, want := range map[string]uintptr{"": 0, "536870912": 512 << 20, "12x": 0, "-1": 0, "99999999999999999999": 0} {
		t.Setenv("REDLINE_TEST", text)
		if got := Decimal("REDLINE_TEST"); got != want {
			t.Errorf("Decimal of %q = %d, want %d", text, got, want)
		}
	}
}
