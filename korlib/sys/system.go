package sys

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// Properties returns what the program's runtimeconfig.json sets.
func Properties() []abi.Property { return abi.Program.Properties }

// Read waits for standard input. It returns 0 at its end, and -1 if none came in
// time. It polls, less and less often, so that other threads have the CPU meanwhile.
func Read(buffer []byte, milliseconds int32) int {
	const shortest, longest = 20_000, 10_000_000
	deadline := deadlineAfter(milliseconds)
	for pause := int64(shortest); len(buffer) > 0; pause = min(pause+pause/2, longest) {
		if count := machine.Read(buffer); count >= 0 || sched.Expired(deadline) {
			return count
		}
		sched.Sleep(machine.Now() + pause)
	}
	return 0
}

// WeakRandom fills buffer even on a machine with no source of randomness.
func WeakRandom(buffer []byte) {
	if !machine.Random(buffer) {
		for i := range buffer {
			buffer[i] = byte(scramble(uint64(machine.WallClock())+magic.ExchangeAdd(&weakCount, 1)<<40) >> 56)
		}
	}
}

var weakCount uint64

// scramble makes each high bit of its result depend on all of x.
func scramble(x uint64) uint64 {
	const goldenRatio = 0x9E37_79B9_7F4A_7C15
	x *= goldenRatio
	return (x ^ x>>32) * goldenRatio
}

// deadlineAfter turns a timeout of .NET's, where -1 is none, into a deadline.
func deadlineAfter(milliseconds int32) int64 {
	switch {
	case milliseconds < 0:
		return abi.Forever
	case milliseconds == 0:
		return 0
	}
	return machine.Now() + int64(milliseconds)*1_000_000
}
