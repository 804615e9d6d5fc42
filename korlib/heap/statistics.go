package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/sched"
)

// Statistics are the heap's figures, in bytes and nanoseconds. HeapStatistics.cs mirrors them.
type Statistics struct {
	Collections, FullCollections uintptr
	Allocated                    uintptr // ever
	InUse                        uintptr // by objects, whether or not they are still alive
	TotalMemory                  uintptr // of the machine
	Uptime, TotalPause           int64
	LastMinor, LastFull          Summary
}

// A Summary describes one collection.
type Summary struct {
	Index                                 uintptr // from one
	YoungBefore, SmallBefore, LargeBefore uintptr // the last two are of old objects
	SmallAfter, LargeAfter                uintptr
	SmallFragmented, LargeFragmented      uintptr
	Promoted, Moved                       uintptr
	PinnedObjects, PendingFinalizers      uintptr
	Committed                             uintptr // by the heap
	MemoryLoad                            uintptr // of the machine
	Pause                                 int64
}

var statistics records

// records are the Statistics that are kept up to date, and what the others follow from.
type records struct {
	Statistics
	smallBytes, largeBytes uintptr // of old objects
	allocatedBefore        uintptr // the last collection
	started                int64
}

func (r *records) last(kind Kind) *Summary {
	if kind == Minor {
		return &r.LastMinor
	}
	return &r.LastFull
}

func (r *records) recordStart(kind Kind) {
	r.Collections++
	r.Allocated = allocatedBytes()
	last := r.last(kind)
	last.Index = r.Collections
	last.YoungBefore, last.SmallBefore, last.LargeBefore = less(r.Allocated, r.allocatedBefore), r.smallBytes, r.largeBytes
	r.allocatedBefore = r.Allocated
	if kind != Minor {
		r.FullCollections++
		r.smallBytes, r.largeBytes = 0, 0
	}
}

func (r *records) recordEnd(kind Kind) {
	r.smallBytes += tracer.smallBytes
	r.largeBytes += tracer.largeBytes
	last := r.last(kind)
	last.SmallAfter, last.LargeAfter = r.smallBytes, r.largeBytes
	last.SmallFragmented, last.LargeFragmented = small.usedBytes-r.smallBytes, large.usedBytes-r.largeBytes
	last.Promoted, last.Moved = tracer.smallBytes+tracer.largeBytes, tracer.movedBytes
	last.PinnedObjects, last.PendingFinalizers = pins.count, finalizers.readyCount()
	last.Committed, last.MemoryLoad = memory.committed, machine.TotalMemory()-machine.AvailableMemory()
}

func (r *records) recordPause(kind Kind, pause int64) {
	r.last(kind).Pause = pause
	r.TotalPause += pause
}

// ReadStatistics fills in s. What is left of other threads' buffers counts as allocated.
func ReadStatistics(s *Statistics) {
	lock.Acquire()
	*s = statistics.Statistics
	s.Allocated = allocatedBytes() - unusedBytes(abi.CurrentThread())
	s.InUse = statistics.smallBytes + statistics.largeBytes + less(s.Allocated, statistics.allocatedBefore)
	lock.Release()
	s.TotalMemory, s.Uptime = machine.TotalMemory(), machine.Now()-statistics.started
}

var exactlyAllocated uintptr

// AllocatedExactly returns the bytes of all objects ever allocated. It stops the world.
func AllocatedExactly() uintptr {
	lock.Acquire()
	sched.StopTheWorld(func() {
		exactlyAllocated = allocatedBytes()
		for thread := sched.FirstThread(); thread != nil; thread = thread.Next {
			exactlyAllocated -= unusedBytes(thread)
		}
	})
	total := exactlyAllocated
	lock.Release()
	return total
}

// AllocatedByThread returns the bytes of all objects that the running thread has allocated.
func AllocatedByThread() uintptr {
	thread := abi.CurrentThread()
	sched.DisablePreemption()
	allocated := mutatorOf(thread).allocated - unusedBytes(thread)
	sched.EnablePreemption()
	return allocated
}

// An Age is where an object stands with the collector.
type Age uint32

// The ages.
const (
	Young    Age = iota
	Old          // it has survived a collection
	Large        // young or old
	Immortal     // it is in the image
)

// AgeOf returns o's age.
func AgeOf(o abi.Object) Age {
	switch {
	case o < largeBase:
		return Immortal
	case o < smallBase:
		return Large
	case isMarked(o):
		return Old
	}
	return Young
}
