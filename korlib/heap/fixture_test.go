package heap

import (
	"testing"
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

const (
	imageBase   = magic.Address(abi.FixedSpaceStart)
	imageSize   = 1 << 20
	staticCount = 512
	stackSlots  = 64
)

// A fixture is a new heap on the fake machine, with one thread and a made-up
// image. The collector cannot see Go's variables, so across an allocation a test
// keeps its objects in statics, or on the thread's made-up stack.
type fixture struct {
	*testing.T
	thread   *abi.Thread
	imageTop magic.Address
	statics  *[staticCount]abi.Object
	stack    *[stackSlots]magic.Address
	runs     [][]abi.ReferenceRun // which Go would otherwise free

	empty, pair, sparse, bytes, references, structs, segment *abi.Type
}

func newFixture(t *testing.T, memory uintptr) *fixture {
	machine.Host.Memory, machine.Host.Committed = imageSize, 0
	machine.Host.Output[abi.Stderr].Reset()
	if !machine.ReserveAt(imageBase, imageSize) || !machine.Commit(imageBase, imageSize) {
		t.Fatal("no room for the image")
	}
	machine.Host.Memory = 1 << 30
	f := &fixture{T: t, imageTop: imageBase, thread: sched.HostThread(false)}
	machine.Host.Memory, machine.Host.Committed = memory, 0
	f.stack = stackOf(f.thread)
	f.statics = magic.At[[staticCount]abi.Object](f.imageData(staticCount * wordSize))
	abi.Program = abi.ProgramInfo{
		StaticRoots: []abi.ReferenceRun{{Offset: uint32(magic.AddressOf(f.statics)), Count: staticCount}},
		ThreadRoots: []abi.ReferenceRun{{Offset: abi.ThreadStaticsOffset, Count: 1}},
	}
	abi.Settings.Stress, SweepWeak, StartFinalizerThread = 0, nil, nil

	const vector = abi.HasComponentSize | abi.CategoryVector
	f.empty = f.newType(0, 8)
	f.pair = f.newType(0, 32, abi.ReferenceRun{Offset: 8, Count: 2})
	f.sparse = f.newType(0, 720, abi.ReferenceRun{Offset: 16, Count: 1}, abi.ReferenceRun{Offset: 696, Count: 3})
	f.bytes = f.newType(vector|1, 16)
	f.references = f.newType(vector|8, 16, abi.ReferenceRun{Offset: 0, Count: 1})
	f.structs = f.newType(vector|40, 16, abi.ReferenceRun{Offset: 8, Count: 1}, abi.ReferenceRun{Offset: 24, Count: 2})
	f.segment = f.newType(abi.HasComponentSize|4, 24, abi.ReferenceRun{Offset: 16, Count: 1})
	if !Start() {
		t.Fatal("Start failed")
	}
	return f
}

func stackOf(thread *abi.Thread) *[stackSlots]magic.Address {
	thread.StackPointer = thread.StackBase - stackSlots*wordSize
	return magic.At[[stackSlots]magic.Address](thread.StackPointer)
}

func (f *fixture) imageData(size uintptr) magic.Address {
	f.imageTop += magic.Address(size)
	return f.imageTop - magic.Address(size)
}

func (f *fixture) newType(flags, size uint32, runs ...abi.ReferenceRun) *abi.Type {
	if len(runs) > 0 {
		flags |= abi.ContainsReferences
	}
	f.runs = append(f.runs, runs)
	t := magic.At[abi.Type](f.imageData(unsafe.Sizeof(abi.Type{})))
	*t = abi.Type{Flags: flags, BaseSize: size + 8, References: runs, Self: t}
	return t
}

func (f *fixture) new(t *abi.Type, length uintptr) abi.Object {
	o := New(t, length)
	if o == 0 {
		f.Fatalf("out of memory for %d bytes, with %d in use", t.InstanceSize(length), inUse())
	}
	return o
}

// tagged returns a new pair that tagOf knows again.
func (f *fixture) tagged(tag uint32) abi.Object {
	o := f.new(f.pair, 0)
	magic.At[abi.Header](o).Sync = tag
	return o
}

func tagOf(o abi.Object) uint32 {
	if o == 0 {
		return 0
	}
	return magic.At[abi.Header](o).Sync &^ finalizerSuppressed
}

func (f *fixture) wantTag(what string, o abi.Object, want uint32) {
	f.Helper()
	if got := tagOf(o); got != want {
		f.Errorf("%s has tag %d, want %d", what, got, want)
	}
}

// churn allocates garbage until there have been count more collections.
func (f *fixture) churn(count uintptr) {
	for until := statistics.Collections + count; statistics.Collections < until; {
		*magic.At[uint64](f.new(f.bytes, 200) + abi.ArrayDataOffset) = ^uint64(0)
	}
}

func left(pair abi.Object) magic.Address  { return pair + 8 }
func right(pair abi.Object) magic.Address { return pair + 16 }

func element(array abi.Object, index int) magic.Address {
	return array + abi.ArrayDataOffset + magic.Address(index)*wordSize
}

func inUse() uintptr {
	var s Statistics
	ReadStatistics(&s)
	return s.InUse
}
