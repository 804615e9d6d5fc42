package linux

import "github.com/redline/redline/korlib/magic"

const (
	realClock      = 0
	monotonicClock = 1
	coarseClock    = 6
)

// getTime is the vDSO's clock_gettime, where there is one.
var getTime magic.Address

func Now() int64 { return readClock(monotonicClock) }

// lastTick is when a CPU last ticked or woke, or zero before the first tick.
var lastTick int64

// CoarseNow is one load while there are ticks, as the thread pool asks after every item.
func CoarseNow() int64 {
	if now := magic.LoadVolatile(&lastTick); now != 0 {
		return now
	}
	return readClock(coarseClock)
}

func noteTick() {
	now := Now()
	for before := magic.LoadVolatile(&lastTick); before < now; {
		before = magic.CompareExchange(&lastTick, before, now)
	}
}

func WallClock() int64 { return readClock(realClock) }

func readClock(clock uintptr) int64 {
	var time timespec
	if getTime == 0 {
		call(sysGetTime, clock, pointer(&time), 0)
	} else {
		// A stack must not overflow in C, where the thread pointer may be anything.
		const need = 512
		magic.LoadVolatile(magic.At[byte](magic.AddressOf(&time) - need))
		magic.CallC(getTime, clock, pointer(&time))
	}
	return time.seconds*1e9 + time.nanoseconds
}

// The parts of ELF that lead to a dynamic symbol.
type (
	elfHeader struct {
		_        [40]byte
		sections magic.Address
		_        [12]byte
		count    uint16
	}
	elfSection struct {
		_, kind               uint32
		_                     uint64
		address, offset, size magic.Address
		link                  uint32
		_                     [20]byte
	}
	elfSymbol struct {
		name, _ uint32
		value   magic.Address
		_       uint64
	}
)

// findClock looks for the vDSO in the auxiliary vector.
func findClock(vector magic.Address) {
	const vdsoKey = 33
	for ; *magic.At[uintptr](vector) != 0; vector += 16 {
		if *magic.At[uintptr](vector) == vdsoKey {
			getTime = findSymbol(*magic.At[magic.Address](vector + 8), "__vdso_clock_gettime")
		}
	}
}

// findSymbol searches an ELF file that is mapped whole.
func findSymbol(file magic.Address, name string) magic.Address {
	const dynamicSymbols, sectionSize, symbolSize = 11, 64, 24
	header := magic.At[elfHeader](file)
	for i := range magic.Address(header.count) {
		table := magic.At[elfSection](file + header.sections + i*sectionSize)
		if table.kind != dynamicSymbols {
			continue
		}
		names := file + magic.At[elfSection](file+header.sections+magic.Address(table.link)*sectionSize).offset
		for offset := magic.Address(0); offset < table.size; offset += symbolSize {
			symbol := magic.At[elfSymbol](file + table.offset + offset)
			if cString(names+magic.Address(symbol.name)) == name {
				return file + table.offset - table.address + symbol.value
			}
		}
	}
	return 0
}
