package pc

import "github.com/redline/redline/korlib/magic"

var clock struct {
	origin   uint64  // the time-stamp counter when Now was zero
	cycle    float64 // nanoseconds
	apicRate float64 // counts of the APIC's timer in a nanosecond
	wall     int64   // WallClock when Now was zero
}

func Now() int64 { return int64(float64(int64(magic.Timestamp()-clock.origin)) * clock.cycle) }

func CoarseNow() int64 { return Now() }

func WallClock() int64 { return clock.wall + Now() }

// setTimer makes the calling CPU tick with a period of that many nanoseconds.
func setTimer(period int64) {
	const shortest = 20_000
	writeAPIC(apicTimerStart, uint32(min(int64(float64(max(period, shortest))*clock.apicRate), 1<<32-1)))
}

// The 8254 timer, whose rate is the same in every PC.
const (
	pitCounter = 0x40
	pitControl = 0x43
	pitTick    = 1e9 / 1_193_182.0 // nanoseconds
)

// powerTick is the period of ACPI's power management timer, in nanoseconds.
const powerTick = 1e9 / 3_579_545.0

// powerTimer returns the port of ACPI's timer, or zero. Many machines that have it stop their 8254.
func powerTimer() uint32 {
	const timerBlock = 76
	if fixedTable == 0 {
		return 0
	}
	return uint32(word32(fixedTable + timerBlock))
}

// A sample reads three clocks at one time. The last two count down.
type sample struct {
	cycles    uint64
	reference uint16 // ACPI's timer in fours, or else the 8254
	apic      uint32
}

// takeSample keeps the quickest of a few tries, as a virtual CPU may be held up at any time.
func takeSample() (best sample) {
	const latch = 0
	quickest := ^uint64(0)
	port := powerTimer()
	for range 8 {
		var reference uint16
		before := magic.Timestamp()
		if port != 0 {
			reference = -uint16(magic.In32(port) / 4)
		} else {
			magic.Out8(pitControl, latch)
		}
		count := readAPIC(apicTimerCount)
		took := magic.Timestamp() - before
		if port == 0 {
			low := magic.In8(pitCounter)
			reference = uint16(low | magic.In8(pitCounter)<<8)
		}
		if took < quickest {
			quickest, best = took, sample{before + took/2, reference, count}
		}
	}
	return best
}

// measure returns the nanoseconds of a cycle and the APIC's rate, or zeros if the reference stands still.
func measure() (cycle, apicRate float64) {
	const window, patience = 3000, 1 << 30 // ticks, and cycles
	writeAPIC(apicTimerStart, 1<<32-1)
	first := takeSample()
	last := first
	for first.reference-last.reference < window {
		if last = takeSample(); last.cycles-first.cycles > patience {
			return 0, 0
		}
	}
	tick := pitTick
	if powerTimer() != 0 {
		tick = 4 * powerTick
	}
	nanoseconds := float64(first.reference-last.reference) * tick
	return nanoseconds / float64(int64(last.cycles-first.cycles)), float64(first.apic-last.apic) / nanoseconds
}

// startClock measures until two results agree: the reference can wrap unseen in a pause of 55 ms.
func startClock() {
	const rateGenerator, attempts, tolerance = 0x34, 20, 0.005
	magic.Out8(pitControl, rateGenerator)
	magic.Out8(pitCounter, 0)
	magic.Out8(pitCounter, 0)
	previous := 0.0
	for range attempts {
		cycle, apicRate := measure()
		if magic.Abs(cycle-previous) < tolerance*cycle {
			const stopAtZero = 0x30 // so that an emulator need not keep it running
			magic.Out8(pitControl, stopAtZero)
			magic.Out8(pitCounter, 1)
			magic.Out8(pitCounter, 0)
			clock.cycle, clock.apicRate = (cycle+previous)/2, apicRate
			clock.wall, clock.origin = readCalendar()*1e9, magic.Timestamp()
			return
		}
		previous = cycle
	}
	fail("The processor's clock cannot be measured against an ACPI timer or an 8254.")
}

// The registers of the real-time clock.
const (
	rtcSecond = 0
	rtcMinute = 2
	rtcHour   = 4
	rtcDay    = 7
	rtcMonth  = 8
	rtcYear   = 9
	rtcStatus = 10
	rtcFormat = 11
)

func readRTC(register uint32) uint32 {
	magic.Out8(0x70, register)
	return magic.In8(0x71)
}

// readCalendar returns the seconds since 1970, or zero if there is no real-time clock.
func readCalendar() int64 {
	const updating = 0x80
	for previous := int64(-1); readRTC(rtcFormat) != absent; {
		if readRTC(rtcStatus)&updating == 0 {
			seconds := decodeCalendar()
			if seconds == previous {
				return seconds
			}
			previous = seconds
		}
	}
	return 0
}

func decodeCalendar() int64 {
	const fullDay, afternoon = 2, 0x80
	format, hours := readRTC(rtcFormat), readRTC(rtcHour)
	hour := decodeField(hours&^afternoon, format)
	if format&fullDay == 0 {
		hour = hour%12 + int64(hours/afternoon)*12
	}
	days := daysSince1970(2000+decodeField(readRTC(rtcYear), format), decodeField(readRTC(rtcMonth), format), decodeField(readRTC(rtcDay), format))
	return ((days*24+hour)*60+decodeField(readRTC(rtcMinute), format))*60 + decodeField(readRTC(rtcSecond), format)
}

func decodeField(value, format uint32) int64 {
	const binary = 4
	if format&binary == 0 {
		value = value>>4*10 + value&0xF
	}
	return int64(value)
}

// daysSince1970 starts each year in March, which puts the leap day last.
func daysSince1970(year, month, day int64) int64 {
	if month <= 2 {
		year, month = year-1, month+12
	}
	return 365*year + year/4 - year/100 + year/400 + (153*(month-3)+2)/5 + day - 719_469
}
