package sys

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/heap"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// The Sync word of an object's header holds one of three things, by its tag: a
// thin lock, the identity hash, or the number of a syncBlock. An object gets a
// block, for life, when it needs two at once or a thread must wait for it. The
// top bit is the collector's.
const (
	collectorBit = 1 << 31

	tagBits  = 3 << 29
	thinTag  = 0
	hashTag  = 1 << 29
	blockTag = 2 << 29

	payloadBits = 1<<29 - 1
	// A thin lock is its owner's Number, and above that how often the owner entered it again.
	ownerBits     = sched.MaxThreads
	oneRecursion  = ownerBits + 1
	recursionBits = payloadBits &^ ownerBits

	hashBits = 1<<26 - 1 // as in .NET
)

type syncBlock struct {
	state     uint32 // the owner's Number, or zero, and contended
	recursion uint32
	hash      uint32
	next      uint32         // among the free or the recent
	object    abi.Object     // weak; zero in a free block
	waiters   sched.WaitList // for a pulse; only the owner touches it
}

const (
	blockSize     = unsafe.Sizeof(syncBlock{})
	maxSyncBlocks = 1 << 28
)

var syncBlocks struct {
	lock      sched.Lock
	start     magic.Address
	committed uintptr
	last      uint32 // the highest number given out, from one
	free      uint32
	recent    uint32 // given out since the last collection
}

func syncWord(o abi.Object) *uint32 { return &magic.At[abi.Header](o).Sync }

func blockAt(number uint32) *syncBlock {
	return magic.At[syncBlock](syncBlocks.start + magic.Address(uintptr(number)*blockSize))
}

// inflate returns o's block, moving what the word holds into a new one if need be. It returns nil if there is no memory.
func inflate(o abi.Object) *syncBlock {
	block := tryInflate(o)
	if block == nil && heap.GiveBack() {
		block = tryInflate(o)
	}
	return block
}

func tryInflate(o abi.Object) *syncBlock {
	word := magic.LoadVolatile(syncWord(o))
	if word&tagBits == blockTag {
		return blockAt(word & payloadBits)
	}
	syncBlocks.lock.Acquire()
	number := takeSyncBlock()
	for number != 0 && word&tagBits != blockTag {
		block := syncBlock{object: o, hash: word & payloadBits}
		if word&tagBits == thinTag {
			block = syncBlock{object: o, state: word & ownerBits, recursion: word & recursionBits / oneRecursion}
		}
		*blockAt(number) = block
		inflated := word&collectorBit | blockTag | number
		if seen := magic.CompareExchange(syncWord(o), word, inflated); seen != word {
			word = seen
		} else {
			blockAt(number).next, syncBlocks.recent = syncBlocks.recent, number
			heap.AddPressure(blockSize)
			word, number = inflated, 0
		}
	}
	if number != 0 {
		freeSyncBlock(number)
	}
	syncBlocks.lock.Release()
	if word&tagBits != blockTag {
		return nil
	}
	return blockAt(word & payloadBits)
}

func takeSyncBlock() uint32 {
	table := &syncBlocks
	if number := table.free; number != 0 {
		table.free = blockAt(number).next
		return number
	}
	if table.start == 0 {
		table.start = machine.Reserve(maxSyncBlocks * blockSize)
	}
	if table.start == 0 || table.last+1 == maxSyncBlocks {
		return 0
	}
	if uintptr(table.last+2)*blockSize > table.committed {
		if !machine.Commit(table.start+magic.Address(table.committed), abi.PageSize) {
			return 0
		}
		table.committed += abi.PageSize
	}
	table.last++
	return table.last
}

func freeSyncBlock(number uint32) {
	*blockAt(number) = syncBlock{next: syncBlocks.free}
	syncBlocks.free = number
}

// sweepSyncBlocks frees the blocks of dead objects, while the world is stopped.
func sweepSyncBlocks(full bool) {
	table := &syncBlocks
	for number := table.recent; number != 0 && !full; {
		next := blockAt(number).next
		if !blockAt(number).survives() {
			freeSyncBlock(number)
		}
		number = next
	}
	if table.recent = 0; !full {
		return
	}

	// From the top down, so that the lowest blocks are used next and the table can shrink.
	table.free = 0
	for number := table.last; number > 0; number-- {
		switch {
		case blockAt(number).survives():
		case number == table.last:
			table.last--
		default:
			freeSyncBlock(number)
		}
	}
	if needed := (uintptr(table.last+1)*blockSize + abi.PageSize - 1) &^ (abi.PageSize - 1); needed < table.committed {
		machine.Release(table.start+magic.Address(needed), table.committed-needed)
		table.committed = needed
	}
}

// survives follows b's object through a collection, and reports whether it lives.
func (b *syncBlock) survives() bool {
	b.object = heap.Survivor(b.object)
	return b.object != 0
}

// KnownHash returns o's identity hash, or zero if it has none yet.
//
//redline:inline
func KnownHash(o abi.Object) uint32 {
	switch word := magic.LoadVolatile(syncWord(o)); word & tagBits {
	case hashTag:
		return word & hashBits
	case blockTag:
		return magic.LoadVolatile(&blockAt(word & payloadBits).hash)
	}
	return 0
}

var hashCount uint64

// Hash returns o's identity hash, which is not zero, unless there is no memory to keep it in.
func Hash(o abi.Object) uint32 {
	hash := max(uint32(scramble(magic.ExchangeAdd(&hashCount, 1)+1)>>38), 1)
	for KnownHash(o) == 0 {
		if word := magic.LoadVolatile(syncWord(o)); word&^collectorBit == 0 {
			magic.CompareExchange(syncWord(o), word, word|hashTag|hash)
		} else if block := inflate(o); block != nil {
			magic.CompareExchange(&block.hash, 0, hash)
		} else {
			break
		}
	}
	return KnownHash(o)
}
