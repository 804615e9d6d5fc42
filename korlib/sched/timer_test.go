package sched

import (
	"math/rand/v2"
	"testing"

	"github.com/redline/redline/korlib/abi"
)

func TestTimersKnowTheEarliestDeadline(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var threads [40]Thread
	deadlines := map[*Thread]int64{}
	for range 20_000 {
		thread := &threads[random.IntN(len(threads))]
		if _, has := deadlines[thread]; has {
			removeTimer(thread)
			delete(deadlines, thread)
		} else {
			deadlines[thread] = random.Int64N(100)
			addTimer(thread, deadlines[thread])
		}
		earliest := int64(abi.Forever)
		for _, deadline := range deadlines {
			earliest = min(earliest, deadline)
		}
		if nextDeadline != earliest || timerCount != len(deadlines) {
			t.Fatalf("%d timers, the next at %d; want %d, at %d", timerCount, nextDeadline, len(deadlines), earliest)
		}
	}
}
