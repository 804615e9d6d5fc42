package linux

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// A processor is a host thread.
type processor struct {
	threadID    uintptr // zero until it takes interrupts
	timer       int32
	signalStack magic.Address
}

var (
	processors [abi.MaxCPUs]processor
	// firstWake is the word that ends the first CPU's Idle, for a signal to set.
	firstWake magic.Address
)

func CPUCount() int {
	var mask [16]uint64
	call(sysGetAffinity, 0, 8*uintptr(len(mask)), pointer(&mask))
	count := 0
	for _, word := range mask {
		count += magic.PopCount(word)
	}
	return max(1, min(count, abi.MaxCPUs))
}

func StartCPU(cpu int, thread *abi.Thread, entry func()) bool {
	const shareEverything = 0x100 | 0x200 | 0x400 | 0x800 | 0x1_0000 | 0x4_0000
	processors[cpu].signalStack = ReserveStack(signalStackSize)
	return processors[cpu].signalStack != 0 && magic.Clone(shareEverything, thread.StackBase, magic.AddressOf(thread), entry) > 0
}

func StartInterrupts(cpu int, onInterrupt func(registers *abi.Registers)) {
	const toThread = 4
	p := &processors[cpu]
	if cpu != 0 {
		useSignalStack(p.signalStack)
	}
	interruptHandler = onInterrupt
	setAction(signalUrgent, magic.CodeAddress(onInterruptSignal))
	id := call(sysThreadID, 0, 0, 0)
	event := [16]int32{2: signalUrgent, 3: toThread, 4: int32(id)}
	call(sysCreateTimer, monotonicClock, pointer(&event), pointer(&p.timer))
	p.setTick(abi.Tick)
	magic.StoreVolatile(&p.threadID, uintptr(id))
}

func (p *processor) setTick(period int64) {
	setting := [2]timespec{toTimespec(period), toTimespec(period)}
	call(sysSetTimer, uintptr(p.timer), 0, pointer(&setting))
}

func Interrupt(cpu int) {
	if id := magic.LoadVolatile(&processors[cpu].threadID); id != 0 {
		call(sysSignalToThread, uintptr(call(sysProcessID, 0, 0, 0)), id, signalUrgent)
	}
}

// Idle stops the timer only once it has ticked, as most halts are shorter.
func Idle(cpu int, wake *uint32, deadline int64) {
	if cpu == 0 {
		magic.Exchange(&firstWake, magic.AddressOf(wake))
	}
	if magic.LoadVolatile(&abi.PendingSignals) != 0 {
		return
	}
	if p := &processors[cpu]; waitWhileZero(wake, deadline) == -errorInterrupted && p.threadID != 0 {
		p.setTick(0)
		waitWhileZero(wake, deadline)
		p.setTick(abi.Tick)
		noteTick()
	}
}

const (
	futexWake      = 0x81
	futexWaitUntil = 0x89
)

func waitWhileZero(word *uint32, deadline int64) int {
	until := toTimespec(deadline)
	return magic.SystemCall(sysFutex, pointer(word), futexWaitUntil, 0, pointer(&until), 0, 1<<32-1)
}

func Wake(cpu int, wake *uint32) { call(sysFutex, pointer(wake), futexWake, 1) }

func Relax() { call(sysYield, 0, 0, 0) }
