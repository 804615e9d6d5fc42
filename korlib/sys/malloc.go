package sys

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// Native memory comes in blocks of four sizes to each power of two, with a free
// list for each size. A large block commits only the pages that it needs, and
// keeps only its first while it is free.

const (
	nativeSpace = 1 << 40
	largeBlock  = 32 << 10
	nativeChunk = 256 << 10 // small blocks are cut from these
	nativeAlign = unsafe.Sizeof(blockHeader{})
)

// A blockHeader lies just before the memory that the program is given.
type blockHeader struct {
	size   uintptr // as asked for
	offset uint32  // of that memory in the block
	class  uint32
}

var native struct {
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

// Allocate returns native memory at a multiple of alignment, a power of two, or zero if there is none.
func Allocate(size, alignment uintptr) magic.Address {
	alignment = max(alignment, nativeAlign)
	if size > machine.TotalMemory() || alignment > 1<<30 {
		return 0
	}
	class, blockSize := sizeClass(size + alignment)
	native.lock.Acquire()
	block := takeBlock(class, blockSize)
	native.lock.Release()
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
	return magic.At[blockHeader](memory - magic.Address(nativeAlign))
}

func takeBlock(class uint32, size uintptr) magic.Address {
	if block := native.free[class]; block != 0 {
		native.free[class] = *magic.At[magic.Address](block)
		return block
	}
	if size > largeBlock {
		return takeSpace(size, abi.PageSize)
	}
	if uintptr(native.chunkEnd-native.chunk) < size {
		chunk := takeSpace(nativeChunk, nativeChunk)
		if chunk == 0 {
			return 0
		}
		native.chunk, native.chunkEnd = chunk, chunk+nativeChunk
	}
	native.chunk += magic.Address(size)
	return native.chunk - magic.Address(size)
}

// takeSpace returns size bytes of addresses, of which the first are committed, or zero.
func takeSpace(size, committed uintptr) magic.Address {
	if native.next == 0 {
		if native.next = machine.Reserve(nativeSpace); native.next == 0 {
			return 0
		}
		native.end = native.next + nativeSpace
	}
	if uintptr(native.end-native.next) < size || !machine.Commit(native.next, committed) {
		return 0
	}
	native.next += magic.Address(size)
	return native.next - magic.Address(size)
}

func returnBlock(block magic.Address, class uint32) {
	native.lock.Acquire()
	*magic.At[magic.Address](block), native.free[class] = native.free[class], block
	native.lock.Release()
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

// create returns a zero T in native memory, or nil.
func create[T any]() *T {
	var value T
	return magic.At[T](AllocateZeroed(1, unsafe.Sizeof(value)))
}
