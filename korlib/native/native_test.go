package native

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

func bytesAt(memory magic.Address, size uintptr) []byte {
	return unsafe.Slice(magic.At[byte](memory), size)
}

func TestEachSizeClassHasOneSize(t *testing.T) {
	sizes := map[uint32]uintptr{}
	for size := uintptr(16); size < 1<<45; size += 1 + size/50 {
		class, blockSize := sizeClass(size)
		if known := sizes[class]; blockSize < size || blockSize > size+size/4+16 || known != 0 && known != blockSize {
			t.Fatalf("%d bytes get a block of %d, in class %d, which has blocks of %d", size, blockSize, class, known)
		}
		sizes[class] = blockSize
	}
}

func TestNativeMemoryKeepsItsContents(t *testing.T) {
	sched.HostThread(false)
	random := rand.New(rand.NewPCG(3, 4))
	var slots [50]struct {
		memory magic.Address
		want   []byte
	}
	for round := range 3000 {
		slot := &slots[random.IntN(len(slots))]
		if !bytes.Equal(bytesAt(slot.memory, uintptr(len(slot.want))), slot.want) {
			t.Fatalf("round %d: a block was overwritten", round)
		}
		size, alignment := uintptr(random.IntN(1<<random.IntN(19))), uintptr(1)<<random.IntN(15)
		want := make([]byte, size)
		if random.IntN(2) == 0 {
			Free(slot.memory)
			slot.memory, alignment = AllocateZeroed(size, 1), 16
		} else {
			slot.memory = Reallocate(slot.memory, size, alignment)
			want = want[:copy(want, slot.want)]
		}
		if slot.memory == 0 || uintptr(slot.memory)%alignment != 0 || !bytes.HasPrefix(bytesAt(slot.memory, size), want) {
			t.Fatalf("round %d: %d bytes at %#x, aligned to %d, are wrong", round, size, slot.memory, alignment)
		}
		slot.want = bytes.Repeat([]byte{byte(round) | 1}, int(size))
		copy(bytesAt(slot.memory, size), slot.want)
	}
}

func TestNativeMemoryRunsOutAndComesBack(t *testing.T) {
	sched.HostThread(false)
	size := machine.AvailableMemory() / 3 * 2
	first := Allocate(size, 0)
	if first == 0 || Allocate(size, 0) != 0 {
		t.Fatal("exactly one of two blocks should fit")
	}
	Free(first)
	second := Allocate(size, 0)
	if second == 0 {
		t.Error("the freed memory did not come back")
	}
	Free(second)
	if Allocate(^uintptr(0), 0) != 0 || AllocateZeroed(1<<32, 1<<32) != 0 {
		t.Error("a size that overflows was granted")
	}
}
