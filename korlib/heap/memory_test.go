package heap

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
)

// fill links arrays of references into a list in the first static until memory is out.
func (f *fixture) fill(length uintptr) (count int) {
	for o := New(f.references, length); o != 0; o = New(f.references, length) {
		*slotAt(element(o, 0)), f.statics[0] = f.statics[0], o
		count++
	}
	return count
}

func TestOutOfMemoryAndRecovery(t *testing.T) {
	const total = 32 << 20
	f := newFixture(t, total)
	for _, length := range []uintptr{1, 100_000, 60, 5000, 1} {
		f.fill(length)
		if used := inUse(); used < total*3/4 {
			t.Errorf("with arrays of %d, memory was out at %d bytes", length, used)
		}
		for range 1000 {
			f.statics[1] = f.new(f.bytes, 100) // a handler has something to work with
		}
		f.statics[0] = 0
	}
}

func TestImpossibleSizeDoesNotCollect(t *testing.T) {
	f := newFixture(t, 32<<20)
	if New(f.references, 1<<30) != 0 || statistics.Collections != 0 {
		t.Errorf("it took %d collections", statistics.Collections)
	}
}

func TestFragmentedHeapRecovers(t *testing.T) {
	const total = 32 << 20
	f := newFixture(t, total)
	count := f.fill(1)
	// One object in eight is one in every line.
	for o := f.statics[0]; o != 0; o = *slotAt(element(o, 0)) {
		next := o
		for i := 0; i < 8 && next != 0; i++ {
			next = *slotAt(element(next, 0))
		}
		Store(element(o, 0), next)
	}
	f.statics[1] = f.new(f.bytes, total*5/8)
	left := 0
	for o := f.statics[0]; o != 0; o = *slotAt(element(o, 0)) {
		left++
	}
	if want := (count + 7) / 8; left != want {
		t.Errorf("%d objects are left, want %d", left, want)
	}
}

func TestMixOfSizesWithMostOfTheHeapLive(t *testing.T) {
	const total = 32 << 20
	// Sizes are spread evenly over the powers of two in a range.
	for _, powers := range [][2]int{{5, 9}, {4, 19}, {11, 14}} {
		t.Run(fmt.Sprint(powers), func(t *testing.T) {
			f := newFixture(t, total)
			random := rand.New(rand.NewPCG(1, 2))
			const capacity = 150_000
			f.statics[0] = f.new(f.references, capacity)
			table, count, live := f.statics[0], 0, magic.Address(capacity*wordSize)
			for statistics.Allocated < 3*total {
				size := 1 << (powers[0] + random.IntN(powers[1]-powers[0]))
				o := f.new(f.bytes, uintptr(size+random.IntN(size)))
				Store(element(table, count), o)
				count++
				for live += endOf(o) - o; live > total*60/100; {
					victim := element(table, random.IntN(count))
					live -= endOf(*slotAt(victim)) - *slotAt(victim)
					count--
					Store(victim, *slotAt(element(table, count)))
					Store(element(table, count), 0)
				}
			}
		})
	}
}

func TestMemoryGoesBack(t *testing.T) {
	f := newFixture(t, 256<<20)
	for i := range 300 {
		f.statics[i] = f.new(f.references, 100)
		for j := range 100 {
			o := f.new(f.bytes, uintptr(j*j))
			Store(element(f.statics[i], j), o)
		}
	}
	peak := machine.Host.Committed
	clear(f.statics[:])
	Collect(Full)
	afterFull := machine.Host.Committed
	Collect(Releasing)
	if afterFull > peak*3/4 || machine.Host.Committed > peak/16 || machine.Host.Committed != memory.committed {
		t.Errorf("committed memory went from %d to %d to %d, and the heap counts %d", peak, afterFull, machine.Host.Committed, memory.committed)
	}
}

func TestHeapGrowsPastFourGiB(t *testing.T) {
	f := newFixture(t, 8<<30)
	for i := range 3 {
		f.statics[i] = f.new(f.bytes, 1<<31-100) // never touched, so it costs the host nothing
	}
	f.statics[3] = f.new(f.references, 5000)
	Collect(Full)
	Store(element(f.statics[3], 4999), f.tagged(1))
	f.churn(1)
	f.wantTag("an element beyond 6 GiB", *slotAt(element(f.statics[3], 4999)), 1)
}

func TestShortLivedObjectsReuseTheNursery(t *testing.T) {
	f := newFixture(t, 256<<20)
	f.churn(50)
	if machine.Host.Committed > 3*minNursery || statistics.FullCollections > 1 {
		t.Errorf("%d bytes are committed after %d full collections", machine.Host.Committed, statistics.FullCollections)
	}
}

func TestMemoryGoesBackUnasked(t *testing.T) {
	f := newFixture(t, 512<<20)
	f.new(f.bytes, 100<<20)
	if f.churn(1); machine.Host.Committed < 100<<20 {
		t.Error("memory went back at once, though it might be wanted again")
	}
	if f.churn(60); machine.Host.Committed > 10<<20 {
		t.Errorf("%d bytes are still committed", machine.Host.Committed)
	}
}
