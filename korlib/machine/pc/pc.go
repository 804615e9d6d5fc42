// Package pc is the machine layer of a bare PC. Package machine documents the
// exported functions. It may import abi, magic and screen.
//
// Start shows the order in which the parts come up. The image lies at its own
// physical address, and all physical memory appears again at abi.DirectMap.
package pc

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

//redline:linked
var image abi.PCImage

var arguments, environment string

// Start takes the physical address of the loader's information.
func Start(boot magic.Address, onFault func(fault abi.Fault, address magic.Address, registers *abi.Registers)) {
	faultHandler = onFault
	startSerial()
	readLoader(boot)
	startPaging()
	readFirmware()
	startBootProcessor()
	startDisplay()
	startKeyboard()
	if parseCommandLine() {
		openChannel()
	} else {
		enablePowerButton()
	}
	startClock()
	processors[0].startTicks()
}

func Arguments() string { return arguments }

func Environment() string { return environment }

func Random(buffer []byte) bool {
	const hasRandom, attempts = 1 << 30, 100
	if _, _, features, _ := magic.Identify(1, 0); features&hasRandom == 0 {
		return false
	}
	for failures := 0; len(buffer) > 0; {
		if word, ok := magic.RandomWord(); ok {
			buffer = buffer[copy(buffer, magic.At[[8]byte](magic.AddressOf(&word))[:]):]
		} else if failures++; failures > attempts {
			return false
		}
	}
	return true
}

// Exit leaves it to the host to stop the machine, if there is one. Otherwise it
// switches off, unless that would take the report of a crash off the screen.
//
//redline:noreturn
func Exit(code int32) {
	consoleLock.acquire() // for good, so that nothing follows
	display.refresh(true)
	if channel.open {
		sendWord(abi.MessageExit, uint32(code))
		for !transmit() {
			magic.Pause()
		}
	} else if magic.Out8(abi.ExitPort, uint32(code)); !display.present || code != abi.ExitAbort && code != abi.ExitFailure {
		powerOff()
	}
	magic.Halt()
}

// fail stops a machine that cannot work.
//
//redline:noreturn
func fail(message string) {
	Write(abi.Stderr, "Fatal error. ")
	Write(abi.Stderr, message)
	Write(abi.Stderr, "\n")
	Exit(abi.ExitFailure)
}

// physical views physical memory as a T.
func physical[T any](address magic.Address) *T { return magic.At[T](abi.DirectMap + address) }

// A lock is held with interrupts disabled. A fault in its holder may take it
// again, so that the fault can be reported.
type lock struct {
	owner magic.Address
	depth int
}

// acquire returns what release needs.
func (l *lock) acquire() (enabled bool) {
	enabled = magic.DisableInterrupts()
	if self := magic.ThreadPointer(); magic.LoadVolatile(&l.owner) != self {
		for magic.CompareExchange(&l.owner, 0, self) != 0 {
			magic.Pause()
		}
	}
	l.depth++
	return enabled
}

func (l *lock) release(enabled bool) {
	if l.depth--; l.depth == 0 {
		magic.StoreVolatile(&l.owner, 0)
	}
	if enabled {
		magic.EnableInterrupts()
	}
}
