package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

const (
	// poison is neither a type nor an address, so any use of freed memory faults.
	poison = 0xDEAD_0000_0000_DEA8

	// The interval between collections grows by the cube of the audits' work, in
	// this unit. Short programs lose nothing, and all finish within seconds.
	backoffBytes = 16 << 20
	// collectionBytes is the work that a collection counts as, besides the bytes that its audit reads.
	collectionBytes = 32 << 10

	fullEvery = 4
)

// stress is the state of the mode that abi.Settings.Stress switches on: it
// collects every few allocations, moves all that it can and audits the result.
// Threads' buffers are then always full, so the fast paths need not know.
var stress stressState

type stressState struct {
	allocations uintptr // since the last collection that it asked for
	collections uintptr
	work        uintptr // in bytes
}

func (s *stressState) start() { *s = stressState{} }

func (s *stressState) isOn() bool { return abi.Settings.Stress != 0 }

// isDue counts an allocation, and reports whether to collect before it.
func (s *stressState) isDue() bool {
	s.allocations++
	backoff := s.work / backoffBytes
	return s.isOn() && s.allocations >= abi.Settings.Stress+backoff*backoff*backoff && !nursery.promised
}

// audits reports whether to audit this collection. In time, only those that isDue asks for are.
func (s *stressState) audits() bool {
	return s.isOn() && (s.allocations == 0 || s.work < 16*backoffBytes)
}

func (s *stressState) collect() {
	policy.copiesYoung, s.allocations = true, 0
	if s.collections++; s.collections%fullEvery == 0 {
		collect(Full)
	} else {
		collect(Minor)
	}
}

func poisonFreeLines(b *block) {
	for line := b.start(); line < b.start()+blockSize; line += lineSize {
		if *lineOf(line) == 0 && *slotAt(line) != poison {
			for a := line; a < line+lineSize; a += wordSize {
				*magic.At[uint64](a) = poison
			}
		}
	}
}
