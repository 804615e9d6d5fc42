package pc

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

type processor struct {
	apicID   uint32
	online   bool
	halted   uint32 // it will see to flushes when it wakes
	flushed  uint64 // the last of flushes that it has seen to
	segments [5]uint64
	task     taskState
}

var (
	processors     [abi.MaxCPUs]processor
	processorCount = 1
	indexByAPIC    [256]uint8

	// flushes counts the requests to empty every TLB.
	flushes uint64
	// launch is read by the boot code, for one starting processor at a time.
	//lint:ignore U1000 assembly reads it
	launch      abi.Launch
	launchEntry func()
)

// The registers of the local APIC.
var apic magic.Address = 0xFEE0_0000

const (
	apicID             = 0x20
	apicPriority       = 0x80
	apicEndOfInterrupt = 0xB0
	apicSpurious       = 0xF0
	apicCommand        = 0x300
	apicDestination    = 0x310
	apicTimer          = 0x320
	apicTimerStart     = 0x380
	apicTimerCount     = 0x390
	apicTimerDivisor   = 0x3E0
)

func readAPIC(register magic.Address) uint32 {
	return magic.LoadVolatile(physical[uint32](apic + register))
}

func writeAPIC(register magic.Address, value uint32) {
	magic.StoreVolatile(physical[uint32](apic+register), value)
}

// currentProcessor needs interrupts to be disabled.
func currentProcessor() *processor { return &processors[indexByAPIC[readAPIC(apicID)>>24]] }

// addProcessor notes one that the firmware lists.
func addProcessor(id uint8) {
	if uint32(id) != readAPIC(apicID)>>24 && processorCount < len(processors) {
		processors[processorCount].apicID = uint32(id)
		indexByAPIC[id] = uint8(processorCount)
		processorCount++
	}
}

func startBootProcessor() {
	p := &processors[0]
	p.apicID = readAPIC(apicID) >> 24
	if !p.makeTrapStacks() {
		fail("The machine has too little memory.")
	}
	maskLegacyInterrupts()
	fillGates()
	p.setUp()
}

// setUp readies the calling CPU, whose timer is then still masked.
func (p *processor) setUp() {
	const enabled, masked, divideByOne = 1 << 8, 1 << 16, 0xB
	p.loadDescriptors()
	writeAPIC(apicSpurious, enabled|spuriousVector)
	writeAPIC(apicPriority, 0)
	writeAPIC(apicTimer, masked|tickVector)
	writeAPIC(apicTimerDivisor, divideByOne)
	magic.StoreVolatile(&p.online, true)
	magic.Fence()
	p.flush()
}

// startTicks is for the boot CPU of any program too, as ticks send buffered output.
func (p *processor) startTicks() {
	const periodic = 1 << 17
	writeAPIC(apicTimer, periodic|tickVector)
	setTimer(abi.Tick)
	magic.EnableInterrupts()
}

func CPUCount() int { return processorCount }

func StartCPU(cpu int, thread *abi.Thread, entry func()) bool {
	const (
		reset, startUp = 0x4500, 0x4600
		trampoline     = 0x8000
		// Only processors far older than x86-64-v3 need longer after a reset.
		resetTime, patience = 10_000, 5_000_000_000
	)
	p := &processors[cpu]
	if cpu >= processorCount || !p.makeTrapStacks() {
		return false
	}
	copy(unsafe.Slice(physical[byte](trampoline), len(image.Trampoline)), image.Trampoline)
	launch = abi.Launch{PageTables: pageTables, Stack: thread.StackBase, Thread: magic.AddressOf(thread), Entry: magic.CodeAddress(secondaryMain)}
	launchEntry = entry
	p.signal(reset)
	p.awaitOnline(resetTime)
	for _, wait := range [...]int64{200_000, patience} {
		if p.signal(startUp | trampoline/abi.PageSize); p.awaitOnline(wait) {
			return true
		}
	}
	p.signal(reset) // so that it cannot start later, with another's launch
	magic.StoreVolatile(&p.online, false)
	return false
}

func (p *processor) awaitOnline(nanoseconds int64) bool {
	for deadline := Now() + nanoseconds; !magic.LoadVolatile(&p.online) && Now() < deadline; {
		magic.Pause()
	}
	return magic.LoadVolatile(&p.online)
}

func secondaryMain() {
	entry, p := launchEntry, currentProcessor()
	p.setUp()
	p.startTicks()
	entry()
}

func StartInterrupts(cpu int, onInterrupt func(registers *abi.Registers)) {
	interruptHandler = onInterrupt
}

// signal sends p an interrupt, or another command of the APIC's.
func (p *processor) signal(command uint32) {
	const sending, assert = 1 << 12, 1 << 14
	enabled := magic.DisableInterrupts()
	for readAPIC(apicCommand)&sending != 0 {
		magic.Pause()
	}
	writeAPIC(apicDestination, p.apicID<<24)
	writeAPIC(apicCommand, command|assert)
	if enabled {
		magic.EnableInterrupts()
	}
}

func Interrupt(cpu int) { processors[cpu].signal(wakeVector) }

func Idle(cpu int, wake *uint32, deadline int64) {
	wait := pollConsole()
	magic.DisableInterrupts()
	if wait = min(wait, deadline-Now()); wait > 0 && magic.LoadVolatile(wake) == 0 && magic.LoadVolatile(&abi.PendingSignals) == 0 {
		p := &processors[cpu]
		magic.StoreVolatile(&p.halted, 1)
		setTimer(wait)
		magic.AwaitInterrupt()
		setTimer(abi.Tick)
		if magic.Exchange(&p.halted, 0); p.lags(magic.LoadVolatile(&flushes)) {
			magic.DisableInterrupts()
			p.flush()
		}
	}
	magic.EnableInterrupts()
}

func Wake(cpu int, wake *uint32) { Interrupt(cpu) }

func Relax() { magic.Pause() }

func (p *processor) flush() {
	seen := magic.LoadVolatile(&flushes)
	magic.SetPageTables(pageTables)
	magic.StoreVolatile(&p.flushed, seen)
}

// flushTranslations empties every CPU's TLB. The caller holds no lock of this
// package, so that all CPUs can answer, and answer each other.
func flushTranslations() {
	wanted := magic.ExchangeAdd(&flushes, 1) + 1
	enabled := magic.DisableInterrupts()
	currentProcessor().flush()
	if enabled {
		magic.EnableInterrupts()
	}
	for i := range processorCount {
		if p := &processors[i]; p.lags(wanted) {
			p.signal(flushVector)
		}
	}
	for i := range processorCount {
		for processors[i].lags(wanted) {
			magic.Pause()
		}
	}
}

func (p *processor) lags(flushes uint64) bool {
	return magic.LoadVolatile(&p.online) && magic.LoadVolatile(&p.halted) == 0 && magic.LoadVolatile(&p.flushed) < flushes
}
