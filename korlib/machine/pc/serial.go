package pc

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// The 16550 is the console of a machine that has no host. With a host, each byte
// that comes in is a signal's number.
const (
	serialData        = abi.SerialPort
	serialInterrupts  = abi.SerialPort + 1
	serialLineControl = abi.SerialPort + 3
	serialLineStatus  = abi.SerialPort + 5

	dataReady   = 0x01
	mayTransmit = 0x20
)

// startSerial chooses 115,200 baud, 8 bits and no parity.
func startSerial() {
	const setDivisor, eightBits = 0x80, 3
	magic.Out8(serialLineControl, setDivisor)
	magic.Out8(serialData, 1)
	magic.Out8(serialInterrupts, 0)
	magic.Out8(serialLineControl, eightBits)
	magic.Out8(serialInterrupts, 0)
}

func writeSerial(text string) {
	for i := range len(text) {
		enabled := consoleLock.acquire()
		for magic.In8(serialLineStatus)&mayTransmit == 0 {
			magic.Pause()
		}
		magic.Out8(serialData, uint32(text[i]))
		consoleLock.release(enabled)
	}
}

func serialHasData() bool {
	status := magic.In8(serialLineStatus)
	return status != absent && status&dataReady != 0
}
