package reflection_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/aot/reach/reachtest"
	"github.com/redline/redline/aot/reflection"
)

func TestProgramThatDoesNotReflectKeepsNothing(t *testing.T) {
	t.Parallel()
	p := reachtest.Scan(t, "testdata/plain.cs")
	if kept := p.Reflection.Methods(); len(kept) > 0 || p.Reflection.Type(p.Named("Plain")) != nil {
		t.Errorf("it has records of %d methods, or of its own type", len(kept))
	}
}

func TestProgramThatReflects(t *testing.T) {
	t.Parallel()
	p := reachtest.Scan(t, "testdata/reflects.cs")
	catalog := p.Reflection

	t.Run("members", func(t *testing.T) {
		const absent, listed, runs = "absent", "listed", "runs"
		for _, test := range []struct {
			owner, method string
			params        int
			want          string
		}{
			{"Order", "NeverCalled", 0, runs},                            // the program's own
			{"System.Version", "Clone", 0, runs},                         // public, in a type that it names
			{"System.Version", "get_DefaultFormatFieldCount", 0, listed}, // private
			{"System.DateTime", "get_Year", 0, runs},                     // a property of its data
			{"System.DateTime", "AddDays", 1, listed},
			{"System.DateTime", "DaysInMonth", 2, runs}, // a literal
			{"System.IO.TextWriter", "Flush", 0, absent},
		} {
			got := absent
			if record := catalog.Method(p.Named(test.owner).FindMethod(test.method, test.params)); record != nil {
				got = map[bool]string{false: listed, true: runs}[record.Invoker != nil]
			}
			if got != test.want {
				t.Errorf("%s.%s: %s, want %s", test.owner, test.method, got, test.want)
			}
		}
	})

	t.Run("instantiations", func(t *testing.T) {
		for argument, meetsConstraint := range map[string]bool{"System.Version": true, "Order": false} {
			box := p.Named("Box`1").Definition.Instantiate(p.Named(argument))
			if foreseen := catalog.Type(box) != nil; foreseen != meetsConstraint {
				t.Errorf("%s: foreseen is %v", box, foreseen)
			}
		}
	})

	t.Run("attributes", func(t *testing.T) {
		list := catalog.Attributes(reflection.Attributed{Assembly: p.Entry, Token: p.Named("Order").Definition.Token}).List
		note := list[len(list)-1]
		if distance := note.Fixed[0]; distance.Type != p.Named("Wide") || distance.Bits != 1<<40 {
			t.Errorf("the enum is %+v", distance)
		}
		if types := note.Fixed[1].Elements; len(types) != 1 || types[0].Target != p.Named("System.Guid") {
			t.Errorf("the types are %+v", types)
		}
		if boxed := note.Named[0]; boxed.Name != "Boxed" || boxed.Type != p.Named("System.Int16") || int16(boxed.Bits) != -3 {
			t.Errorf("the property is %+v", boxed)
		}
		if letter := note.Named[1]; letter.Type != p.Named("System.Char") || letter.Bits != 'x' {
			t.Errorf("the character is %+v", letter)
		}
		if weights := note.Named[2].Elements; len(weights) != 2 || weights[0].Bits != math.Float64bits(1.5) || weights[1].Bits != math.Float64bits(2.5) {
			t.Errorf("the doubles are %+v", weights)
		}
	})

	t.Run("native layouts", func(t *testing.T) {
		packet := catalog.NativeLayout(p.Named("Packet"))
		if diff := cmp.Diff([]reflection.NativeField{{Name: "Kind"}, {Name: "IsLast", Offset: 2}, {Name: "Words", Offset: 6}}, packet.Fields); diff != "" || packet.Size != 30 {
			t.Errorf("the packet takes %d bytes; -want +got:\n%s", packet.Size, diff)
		}
		if odd := catalog.NativeLayout(p.Named("Odd")); odd != nil {
			t.Errorf("a struct that holds an object has the layout %+v", *odd)
		}
	})
}
