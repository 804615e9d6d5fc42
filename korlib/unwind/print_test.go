package unwind

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/redline/redline/korlib/magic"
)

func printed(w *world) []string {
	PrintFrames(magic.Address(w.links[0].returnAddress-1), w.bp(0))
	return strings.Split(strings.TrimSuffix(stderr(), "\n"), "\n")
}

func line(name string) string { return "   at Program." + name + "() in app.cs:line 7" }

func TestPrintFramesFoldsRecursion(t *testing.T) {
	even, odd, rule := try("Even"), try("Odd"), strings.TrimSpace(foldRule)
	w := newWorld(slices.Concat([]*frame{try("Leaf")}, slices.Repeat([]*frame{even, even, odd}, 5000), []*frame{even, try("Main")})...)
	expect(t, printed(w), line("Leaf"),
		"Repeated 5000 times:", rule, "   at Program.Even()", "   at Program.Even()", "   at Program.Odd()", rule,
		line("Even"), line("Main"))
}

func TestPrintFramesShowsTheRuntimeOnlyAtTheTop(t *testing.T) {
	w := newWorld(&frame{name: "Top", hidden: true}, try("Work"), &frame{name: "Between", hidden: true}, try("Main"))
	expect(t, printed(w), line("Top"), line("Work"), line("Main"))
}

func TestPrintFramesCutsALongStackShort(t *testing.T) {
	var frames []*frame
	for i := range mostPrinted + 5 {
		frames = append(frames, try(fmt.Sprint("M", i)))
	}
	expect(t, printed(newWorld(frames...))[mostPrinted-1:], line(fmt.Sprint("M", mostPrinted-1)), "   ... and 5 more frames")
}

func TestPrintFramesSurvivesABadFramePointer(t *testing.T) {
	for _, bad := range []magic.Address{8, 1<<47 - 8, 0xdead_beef_dead_beef} {
		w := newWorld(try("A"), try("B"), try("C"))
		w.links[1].callerBP = bad
		expect(t, printed(w), line("A"), line("B"))
	}
}

func TestCaptureCountsWhatDoesNotFit(t *testing.T) {
	newWorld(try("A"), try("B"), try("C"))
	addresses := make([]uint32, 2)
	if count := Capture(addresses); count != 3 || !slices.Equal(addresses, []uint32{0x1015, 0x1115}) {
		t.Errorf("Capture = %d, %#x", count, addresses)
	}
}

func TestOnlyManagedCodeMayFault(t *testing.T) {
	newWorld(try("Managed"), try("Kernel"))
	Table.MethodAt(0x1101).Frame.Kernel = true
	for address, want := range map[magic.Address]bool{0xFFF: false, 0x1000: true, 0x10FF: true, 0x1100: false, 0x1200: false} {
		if got := IsManagedSite(address); got != want {
			t.Errorf("IsManagedSite(%#x) = %v", address, got)
		}
	}
}
