package heap

const (
	// The nursery stays small enough for the cache while little survives it.
	minNursery = 2 << 20
	maxNursery = 16 << 20
	// leastBudget keeps collections from following each other in a nearly full heap.
	leastBudget = 256 << 10

	// Between full collections the old objects may double. Few of them may grow
	// by more, from leastGrowth up to easyGrowth.
	leastGrowth = 1 << 20
	easyGrowth  = 16 << 20
	// turnover is how many times its size the heap allocates before a full
	// collection looks for old objects that have died without others replacing them.
	turnover = 64
)

// policy decides when to collect, and what to move.
var policy policyState

type policyState struct {
	nurserySize uintptr
	// copiesYoung is set while few young objects survive. Copying them out keeps
	// the nursery in one warm piece; when most survive, it is only a cost.
	copiesYoung bool

	next Kind
	// The next collection is a full one when any of these is passed.
	fullAboveOccupied  uintptr
	fullAboveFootprint uintptr
	fullBelowRoom      uintptr
	fullAfterAllocated uintptr
}

func (p *policyState) start() {
	*p = policyState{nurserySize: minNursery, copiesYoung: true}
	p.scheduleFull()
}

// occupied returns the bytes in the lines and pages of old objects, just after a collection.
func occupied() uintptr { return small.usedBytes - small.holeBytes() + large.usedBytes }

// footprint is occupied with the holes that the nursery would rather not use.
func footprint() uintptr {
	return small.usedBytes - small.recyclable[roomyBin].holeBytes + large.usedBytes
}

func (p *policyState) scheduleFull() {
	live := tracer.smallBytes + tracer.largeBytes
	growth := max(live, min(leastGrowth+4*live, easyGrowth))
	p.fullAboveOccupied, p.fullAboveFootprint = occupied()+growth, footprint()+growth
	p.fullBelowRoom = room() / 4
	p.fullAfterAllocated = statistics.Allocated + turnover*(live+growth)
}

// adapt learns from the collection that has just swept, and gives back the
// memory that will not be needed before the next full one.
func (p *policyState) adapt(kind Kind) {
	if kind == Minor && nursery.taken >= nursery.budget {
		// The work of a minor collection is what survives, which a longer wait thins out.
		survived := tracer.smallBytes
		p.copiesYoung = survived < nursery.taken/2
		if survived > p.nurserySize/32 {
			p.nurserySize = min(2*p.nurserySize, maxNursery)
		} else if survived < p.nurserySize/512 {
			p.nurserySize -= (p.nurserySize - minNursery) / 8
		}
	}
	refillReserve()
	if kind != Minor {
		p.scheduleFull()
	}
	p.next = Minor
	coming := uintptr(0) // what the next collection is likely to promote
	if !p.copiesYoung {
		coming = p.nurserySize / 2
	}
	if occupied()+coming > p.fullAboveOccupied || footprint() > p.fullAboveFootprint ||
		room() < p.fullBelowRoom || statistics.Allocated > p.fullAfterAllocated {
		p.next = Full
	}

	keep := p.nurserySize + less(p.fullAboveFootprint, footprint())
	if kind == Releasing {
		keep = 0
	}
	large.trim(keep)
	if kind != Minor {
		small.trim(keep)
	}
	leaveAvailable(machineMargin + memory.withheld/2) // a stack grows by faults, and cannot ask
}

// openNursery starts a new cycle of allocation.
func openNursery() {
	// Each minor collection also reads the whole card table, which a big heap has to amortise.
	size := max(policy.nurserySize, min(footprint()/32, maxNursery))
	nursery = nurseryState{budget: max(min(size, room()/2), leastBudget)}
	if policy.copiesYoung {
		nursery.holes.firstBin = roomyBin // survivors fill the narrow holes
	}
}

// Postpone collects, and then lets size bytes be allocated before the next
// collection. It reports whether there is room for them.
func Postpone(size uintptr) bool {
	Collect(Full)
	lock.Acquire()
	size += size/2 + bufferSize // for the ends of buffers and pages
	ok := size <= room()
	if ok {
		nursery.budget, nursery.promised = max(nursery.budget, nursery.taken+size), true
	}
	lock.Release()
	return ok
}
