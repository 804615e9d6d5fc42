package linux

import "github.com/redline/redline/korlib/magic"

// System calls of x86-64.
const (
	sysRead           = 0
	sysWrite          = 1
	sysPoll           = 7
	sysMap            = 9
	sysProtect        = 10
	sysUnmap          = 11
	sysSignalAction   = 13
	sysSignalMask     = 14
	sysControl        = 16
	sysYield          = 24
	sysAdvise         = 28
	sysProcessID      = 39
	sysInformation    = 99
	sysSignalStack    = 131
	sysThreadID       = 186
	sysFutex          = 202
	sysGetAffinity    = 204
	sysCreateTimer    = 222
	sysSetTimer       = 223
	sysGetTime        = 228
	sysExitGroup      = 231
	sysSignalToThread = 234
	sysGetRandom      = 318
)

const (
	errorInterrupted = 4
	errorClosed      = 9
	errorAgain       = 11
	errorBrokenPipe  = 32

	pollIn  = 1
	pollOut = 4
)

type pollRequest struct {
	file      int32
	events, _ int16
}

type timespec struct{ seconds, nanoseconds int64 }

func toTimespec(nanoseconds int64) timespec { return timespec{nanoseconds / 1e9, nanoseconds % 1e9} }

func call(number, a, b, c uintptr) int { return magic.SystemCall(number, a, b, c, 0, 0, 0) }

func pointer[T any](p *T) uintptr { return uintptr(magic.AddressOf(p)) }
