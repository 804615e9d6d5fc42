// Package native allocates memory outside the heap, for the program and for the
// kernel. It may import abi, machine, magic, sched and shortage. Start with Allocate.
//
// Blocks come in four sizes to each power of two, with a free list for each size.
// A large block commits only the pages that it needs, and keeps only its first
// while it is free.
package native

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/shortage"
)

const (
	arenaSize  = 1 << 40
	largeBlock = 32 << 10
	chunkSize  = 256 << 10 // small blocks are cut from these
	headerSize = unsafe.Sizeof(blockHeader{})
)

// A blockHeader lies just before the memory that the program is given.
type blockHeader struct {
	size   uintptr // as asked for
	offset uint32  // of that memory in the block
	class  uint32
}

var arena struct {
	lock            sched.Lock
	free            [4 * 64]magic.Address // linked through each block's first word
	next, end       magic.Address         // of the unused address space
	chunk, chunkEnd magic.Address
}

// sizeClass returns the least block size that holds size bytes, and its number.
func sizeClass(size uintptr) (class uint32, blockSize uintptr) {
	shift := max(61-magic.LeadingZeros(size-1), 4)
	steps := (size-1)>>shift + 1
	return uint32(4*(shift-4)) + uint32(steps), steps << shift
}

func pageUp(size uintptr) uintptr { return (size + abi.PageSize - 1) &^ (abi.PageSize - 1) }

// MakeRoom, if set, is called when memory is out, and reports whether to try again.
var MakeRoom func() bool

// Allocate returns native memory at a multiple of alignment, a power of two, or zero if there is none.
func Allocate(size, alignment uintptr) magic.Address {
	alignment = max(alignment, headerSize)
	if size > machine.TotalMemory() || alignment > 1<<30 || shortage.Strikes() {
		return 0
	}
	memory := tryAllocate(size, alignment)
	if memory == 0 && MakeRoom != nil && MakeRoom() {
		return tryAllocate(size, alignment)
	}
	return memory
}

func tryAllocate(size, alignment uintptr) magic.Address {
	class, blockSize := sizeClass(size + alignment)
	arena.lock.Acquire()
	block := takeBlock(class, blockSize)
	arena.lock.Release()
	if block == 0 {
		return 0
	}
	memory := (block + magic.Address(alignment)) &^ magic.Address(alignment-1)
	if blockSize > largeBlock && !machine.Commit(block+abi.PageSize, extraPages(uintptr(memory-block)+size)) {
		returnBlock(block, class)
		return 0
	}
	*headerOf(memory) = blockHeader{size, uint32(memory - block), class}
	return memory
}

// extraPages returns the bytes to commit after a large block's first page.
func extraPages(used uintptr) uintptr { return pageUp(used) - abi.PageSize }

func headerOf(memory magic.Address) *blockHeader {
	return magic.At[blockHeader](memory - magic.Address(headerSize))
}

func takeBlock(class uint32, size uintptr) magic.Address {
	if block := arena.free[class]; block != 0 {
		arena.free[class] = *magic.At[magic.Address](block)
		return block
	}
	if size > largeBlock {
		return takeSpace(size, abi.PageSize)
	}
	if uintptr(arena.chunkEnd-arena.chunk) < size {
		chunk := takeSpace(chunkSize, chunkSize)
		if chunk == 0 {
			return 0
		}
		arena.chunk, arena.chunkEnd = chunk, chunk+chunkSize
	}
	arena.chunk += magic.Address(size)
	return arena.chunk - magic.Address(size)
}

// takeSpace returns size bytes of addresses, of which the first are committed, or zero.
func takeSpace(size, committed uintptr) magic.Address {
	if arena.next == 0 {
		if arena.next = machine.Reserve(arenaSize); arena.next == 0 {
			return 0
		}
		arena.end = arena.next + arenaSize
	}
	if uintptr(arena.end-arena.next) < size || !machine.Commit(arena.next, committed) {
		return 0
	}
	arena.next += magic.Address(size)
	return arena.next - magic.Address(size)
}

func returnBlock(block magic.Address, class uint32) {
	arena.lock.Acquire()
	*magic.At[magic.Address](block), arena.free[class] = arena.free[class], block
	arena.lock.Release()
}

// Free takes back what Allocate returned.
func Free(memory magic.Address) {
	if memory == 0 {
		return
	}
	header := *headerOf(memory)
	block := memory - magic.Address(header.offset)
	if largest, _ := sizeClass(largeBlock); header.class > largest {
		machine.Release(block+abi.PageSize, extraPages(uintptr(header.offset)+header.size))
	}
	returnBlock(block, header.class)
}

// AllocateZeroed is Allocate for count cleared elements.
func AllocateZeroed(count, size uintptr) magic.Address {
	if magic.MultiplyHigh(uint64(count), uint64(size)) != 0 {
		return 0
	}
	memory := Allocate(count*size, 0)
	if memory != 0 {
		magic.Clear(memory, min(count*size, largeBlock)) // the rest of a large block is new
	}
	return memory
}

// Reallocate moves memory to a block of another size. If it fails, memory stays as it is.
func Reallocate(memory magic.Address, size, alignment uintptr) magic.Address {
	moved := Allocate(size, alignment)
	if moved != 0 && memory != 0 {
		magic.Copy(moved, memory, min(size, headerOf(memory).size))
		Free(memory)
	}
	return moved
}

// New returns a zero T in native memory, or nil.
func New[T any]() *T {
	var value T
	return magic.At[T](AllocateZeroed(1, unsafe.Sizeof(value)))
}

// Delete frees what New returned.
func Delete[T any](p *T) { Free(magic.AddressOf(p)) }

// Grow lengthens a slice of native memory, or nil, to at least length, with zeros.
// It reports whether there was memory.
func Grow[T any](slice *[]T, length int) bool {
	old := *slice
	if length <= len(old) {
		return true
	}
	length = max(length, 2*len(old))
	var element T
	memory := AllocateZeroed(uintptr(length), unsafe.Sizeof(element))
	if memory == 0 {
		return false
	}
	*slice = unsafe.Slice(magic.At[T](memory), length)
	copy(*slice, old)
	Delete(unsafe.SliceData(old))
	return true
}
