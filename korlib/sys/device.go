package sys

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// deviceSignals has a bit for each signal that is in use.
var deviceSignals uint64 = 1<<abi.FirstDeviceSignal - 1

// NewSignal returns a signal for a device's interrupts, or abi.SignalCount if none is left.
func NewSignal() uint32 {
	for {
		used := magic.LoadVolatile(&deviceSignals)
		signal := uint32(magic.TrailingZeros(^used))
		if signal == abi.SignalCount {
			return signal
		}
		if magic.CompareExchange(&deviceSignals, used, used|1<<signal) == used {
			sched.ForgetSignal(signal)
			return signal
		}
	}
}

// FreeSignal undoes NewSignal.
func FreeSignal(signal uint32) { magic.ExchangeAdd(&deviceSignals, -(uint64(1) << signal)) }

// ReadPort reads 1, 2 or 4 bytes from an I/O port.
func ReadPort(port, size uint32) uint32 {
	switch size {
	case 1:
		return magic.In8(port)
	case 2:
		return magic.In16(port)
	}
	return magic.In32(port)
}

// WritePort writes 1, 2 or 4 bytes to an I/O port.
func WritePort(port, size, value uint32) {
	switch size {
	case 1:
		magic.Out8(port, value)
	case 2:
		magic.Out16(port, value)
	default:
		magic.Out32(port, value)
	}
}
