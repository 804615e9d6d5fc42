package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
)

const (
	// machineMargin is left for stacks, page tables and native memory when the heap is full.
	machineMargin = 2 << 20
	// emergencyRation is opened to threads when an allocation fails, so that the
	// exception, its trace and its handlers have something to allocate from.
	emergencyRation = 512 << 10
)

// memory accounts for what the heap has of the machine's.
var memory memoryAccount

type memoryAccount struct {
	committed uintptr
	withheld  uintptr // the spare memory that threads may not take
}

// fullReserve returns what is normally withheld: emergency rations, and room to start compacting into.
func fullReserve() uintptr { return 2*emergencyRation + machine.TotalMemory()/32 }

// commit is machine.Commit, which gives back the heap's idle memory if it has to.
func commit(start magic.Address, size uintptr) bool {
	if spareMemory() < size {
		return false
	}
	leaveAvailable(size + machineMargin)
	if !machine.Commit(start, size) {
		return false
	}
	memory.committed += size
	return true
}

// leaveAvailable gives back idle memory until the machine has size bytes, or none is left.
func leaveAvailable(size uintptr) {
	if short := less(size, machine.AvailableMemory()); short != 0 {
		large.trim(less(large.idleBytes, short))
	}
	if short := less(size, machine.AvailableMemory()); short != 0 {
		small.trim(less(small.freeBytes, short))
	}
}

// GiveBack frees all the memory that it can for others, who have run out. It
// does nothing, and reports so, if the caller is where it cannot collect.
func GiveBack() bool {
	if abi.CurrentThread().NoPreemption != 0 {
		return false
	}
	Collect(Releasing)
	return true
}

func release(start magic.Address, size uintptr) {
	machine.Release(start, size)
	memory.committed -= size
}

// spareMemory returns how much more the heap could put to any use.
func spareMemory() uintptr {
	return less(machine.AvailableMemory()+small.freeBytes+large.idleBytes, machineMargin)
}

// room returns about how much threads can allocate before memory is out.
func room() uintptr { return less(spareMemory(), memory.withheld) + small.holeBytes() }

// openReserve follows a failed allocation. It never opens more than half of what is left.
func openReserve() {
	spare := spareMemory()
	memory.withheld = min(memory.withheld, spare-min(spare/2, emergencyRation))
}

// refillReserve follows a collection, and acts once the program has let go of enough.
func refillReserve() {
	if spareMemory() >= fullReserve()+2*emergencyRation {
		memory.withheld = fullReserve()
	}
}
