package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
)

var (
	// timers is a binary heap, from index 1, of the threads parked with a deadline.
	timers       [MaxThreads + 1]*Thread
	timerCount   int
	nextDeadline int64 = abi.Forever
)

func addTimer(t *Thread, deadline int64) {
	t.deadline = deadline
	timerCount++
	settleTimer(t, timerCount)
}

func removeTimer(t *Thread) {
	hole := t.timer
	if hole == 0 {
		return
	}
	last := timers[timerCount]
	timerCount--
	if timerCount == 0 {
		nextDeadline = abi.Forever
	} else if last != t {
		settleTimer(last, hole)
	}
	t.timer = 0
}

// settleTimer moves a hole in the heap up or down until t fits in it.
func settleTimer(t *Thread, hole int) {
	for ; hole > 1 && timers[hole/2].deadline > t.deadline; hole /= 2 {
		placeTimer(timers[hole/2], hole)
	}
	for child := 2 * hole; child <= timerCount; hole, child = child, 2*child {
		if child < timerCount && timers[child+1].deadline < timers[child].deadline {
			child++
		}
		if timers[child].deadline >= t.deadline {
			break
		}
		placeTimer(timers[child], hole)
	}
	placeTimer(t, hole)
	nextDeadline = timers[1].deadline
}

func placeTimer(t *Thread, index int) { timers[index], t.timer = t, index }

func expireTimers() {
	if timerCount == 0 {
		return
	}
	for now := machine.Now(); nextDeadline <= now; {
		timers[1].resume()
	}
}
