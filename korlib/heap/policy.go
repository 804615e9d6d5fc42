package heap

import "github.com/redline/redline/korlib/magic"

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

	largeDemand uintptr // about how much memory large objects have lately gone through at once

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

// adapt learns from the collection that has just swept.
func (p *policyState) adapt(kind Kind) {
	if kind == Minor && nursery.taken >= nursery.budget {
		// A longer wait thins out what survives, and spreads the cost of the roots.
		work := tracer.smallBytes + tracer.rootBytes/4
		p.copiesYoung = tracer.smallBytes < nursery.taken/2
		if work > p.nurserySize/32 {
			p.nurserySize = min(2*p.nurserySize, maxNursery)
		} else if work < p.nurserySize/512 {
			p.nurserySize -= (p.nurserySize - minNursery) / 8
		}
		// Each CPU that allocates brings a cache, and has to be stopped.
		p.nurserySize = max(p.nurserySize, min(minNursery*uintptr(magic.PopCount(nursery.cpus)), maxNursery))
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
	p.giveBack(kind)
}

// giveBack releases the idle memory that will not be needed before the next full
// collection. It goes by degrees, since what a program has just let go of it
// often takes again, and a page costs far more to commit than to zero.
func (p *policyState) giveBack(kind Kind) {
	p.largeDemand = max(2*nursery.largeBytes, p.largeDemand-p.largeDemand/16)
	keep := p.nurserySize + less(p.fullAboveFootprint, footprint())
	switch {
	case kind == Releasing:
		p.trim(0)
	case kind != Minor && isRequested:
		p.trim(keep)
	default:
		large.trim(max(keep, p.largeDemand))
		if kind != Minor {
			small.trim(keep + less(small.freeBytes, keep)/8*7)
		}
	}
	leaveAvailable(machineMargin + memory.withheld/2) // a stack grows by faults, and cannot ask
}

func (p *policyState) trim(keep uintptr) {
	p.largeDemand = 0
	large.trim(keep)
	small.trim(keep)
}

// nurseryBudget returns how much may be allocated before the next collection.
func (p *policyState) nurseryBudget() uintptr {
	// Each minor collection also reads the whole card table, which a big heap has to amortise.
	size := max(p.nurserySize, min(footprint()/32, maxNursery))
	return max(min(size, room()/2), leastBudget)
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
