package heap

import (
	"slices"
	"testing"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// onFinalize records the tags of finalized objects, and then calls action.
func onFinalize(action func(o abi.Object)) *[]uint32 {
	tags := new([]uint32)
	magic.HostUpcall = func(_, _, o uintptr) (uintptr, magic.Address) {
		*tags = append(*tags, tagOf(abi.Object(o)))
		action(abi.Object(o))
		return 0, 0
	}
	return tags
}

func TestWeakHandlesFollowAndClear(t *testing.T) {
	for _, kind := range []HandleKind{ShortWeak, LongWeak, Dependent} {
		f := newFixture(t, 64<<20)
		f.statics[0], f.statics[1] = f.tagged(1), f.new(f.bytes, 100_000)
		live, liveLarge := NewHandle(kind, f.statics[0], 0), NewHandle(kind, f.statics[1], 0)
		dead, literal := NewHandle(kind, f.tagged(2), 0), NewHandle(kind, imageBase, 0)
		Collect(Minor)
		if live.Target != f.statics[0] || liveLarge.Target != f.statics[1] || dead.Target != 0 {
			t.Errorf("kind %d: a minor collection left %#x, %#x and %#x", kind, live.Target, liveLarge.Target, dead.Target)
		}
		clear(f.statics[:])
		Collect(Full)
		if live.Target != 0 || liveLarge.Target != 0 || literal.Target != imageBase {
			t.Errorf("kind %d: a full collection left %#x, %#x and %#x", kind, live.Target, liveLarge.Target, literal.Target)
		}
	}
}

func TestDependentChain(t *testing.T) {
	f := newFixture(t, 64<<20)
	// Each handle's key is the next one's value, so one pass is not enough.
	var chain []*Handle
	key := f.tagged(1)
	for i := range uint32(40) {
		value := key
		key = f.tagged(i + 2)
		*slotAt(left(value)) = key
		chain = append(chain, NewHandle(Dependent, key, value))
	}
	f.statics[0] = key
	for _, kind := range []Kind{Minor, Compacting} {
		Collect(kind)
		for i, h := range chain {
			f.wantTag("a value", h.Dependent, uint32(i+1))
		}
	}
	f.statics[0] = 0
	Collect(Full)
	if inUse() != 0 || chain[0].Target|chain[0].Dependent != 0 {
		t.Errorf("values that refer to their keys kept %d bytes alive", inUse())
	}
}

func TestHandlesAreReused(t *testing.T) {
	f := newFixture(t, 64<<20)
	first := NewHandle(Strong, f.tagged(1), 0)
	FreeHandle(first)
	if Collect(Full); inUse() != 0 || NewHandle(Strong, 0, 0) != first {
		t.Error("the freed handle is still in use")
	}
}

func TestFinalizationOrderAndSuppression(t *testing.T) {
	f := newFixture(t, 64<<20)
	finalized := onFinalize(func(abi.Object) {})
	for tag := uint32(1); tag <= 5; tag++ {
		f.statics[tag] = f.tagged(tag)
		RegisterFinalizer(f.statics[tag], tag == 2)
	}
	SuppressFinalizer(f.statics[3])
	SuppressFinalizer(f.statics[4])
	RegisterFinalizer(f.statics[4], false)
	clear(f.statics[:5])
	Collect(Minor)
	if want := []uint32{4, 1, 2}; !slices.Equal(*finalized, want) {
		t.Errorf("finalized %v, want %v", *finalized, want)
	}
	f.statics[5] = 0
	Collect(Full)
	Collect(Full)
	if want := []uint32{4, 1, 2, 5}; !slices.Equal(*finalized, want) || inUse() != 0 {
		t.Errorf("finalized %v, want %v; %d bytes are left", *finalized, want, inUse())
	}
}

func TestResurrection(t *testing.T) {
	f := newFixture(t, 64<<20)
	finalized := onFinalize(func(o abi.Object) { f.statics[0] = o })
	o := f.tagged(1)
	*slotAt(left(o)) = f.tagged(2)
	RegisterFinalizer(o, false)
	short, long, dependent := NewHandle(ShortWeak, o, 0), NewHandle(LongWeak, o, 0), NewHandle(Dependent, o, f.tagged(3))
	Collect(Full)
	f.churn(2)
	f.wantTag("the short handle", short.Target, 0)
	f.wantTag("the long handle", long.Target, 1)
	f.wantTag("the dependent", dependent.Dependent, 3)
	f.wantTag("the resurrected object's field", *slotAt(left(f.statics[0])), 2)

	f.statics[0] = 0
	Collect(Full)
	f.wantTag("the long handle", long.Target, 0)
	if len(*finalized) != 1 {
		t.Errorf("finalized %v, want it once", *finalized)
	}
}

func TestWaitingObjectsSurviveCollections(t *testing.T) {
	f := newFixture(t, 64<<20)
	finalized := onFinalize(func(abi.Object) { Collect(Compacting); f.churn(1) })
	for tag := uint32(1); tag <= 3; tag++ {
		RegisterFinalizer(f.tagged(tag), false)
	}
	Collect(Minor)
	if want := []uint32{3, 2, 1}; !slices.Equal(*finalized, want) {
		t.Errorf("finalized %v, want %v", *finalized, want)
	}
}

func TestSweepWeakSeesFates(t *testing.T) {
	f := newFixture(t, 64<<20)
	live, dead := f.tagged(1), f.tagged(2)
	f.statics[0] = live
	SweepWeak = func(bool) { live, dead = Survivor(live), Survivor(dead) }
	if Collect(Minor); live != f.statics[0] || dead != 0 {
		t.Errorf("the survivors are %#x and %#x, want %#x and none", live, dead, f.statics[0])
	}
}
