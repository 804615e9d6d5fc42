// Package start stands in for the kernel's own, to try the machine with no managed code.
// The first argument names what to try.
package start

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/environment"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
	"github.com/redline/redline/korlib/report"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/sys"
)

func Main(boot magic.Address) {
	machine.Start(boot, onFault)
	sched.PrintFrames = func(ip, bp magic.Address) {}
	if size := environment.Decimal(abi.MemorySetting); size != 0 {
		machine.LimitMemory(size)
	}
	sched.Run(max(1, int(environment.Decimal(abi.CPUsSetting))), runThread)
}

func say(text string) { machine.Write(abi.Stdout, text) }

func check(ok bool, what string) {
	if !ok {
		report.Fatal(what)
	}
}

func cut(list string) (first, rest string) {
	for i := range len(list) {
		if list[i] == 0 {
			return list[:i], list[i+1:]
		}
	}
	return "", ""
}

func runThread() {
	if context := sched.Current().Context; context != 0 {
		work(int(context))
		return
	}
	_, arguments := cut(machine.Arguments())
	switch name, rest := cut(arguments); name {
	case "echo":
		value, _ := environment.Lookup("GREETING")
		say(rest)
		say(value)
		report.Text("on stderr")
		machine.Exit(200)
	case "copy":
		copyInput()
	case "flood":
		for range 10_000 {
			if errno := machine.Write(abi.Stdout, "The quick brown fox jumps over the lazy dog.\n"); errno != 0 {
				machine.Exit(errno)
			}
		}
	case "spin":
		say("spinning")
		for {
		}
	case "clock":
		start := machine.Now()
		sched.Sleep(start + 20_000_000)
		check(machine.Now()-start >= 20_000_000, "woke early")
		var first, second [3]uint64
		check(random(&first) && random(&second) && first[2] != second[2], "no randomness")
		report.Decimal(uint64(machine.WallClock() / 1e9))
	case "memory":
		useAllMemory()
	case "null":
		magic.LoadVolatile(magic.At[byte](abi.NullGuardSize - 1))
	case "code":
		*magic.At[byte](magic.CodeAddress(Main)) = 0
	case "data":
		buffer[0] = 0xC3
		magic.Land(0, magic.AddressOf(&buffer), 0, 0, 0, 0)
	case "wild":
		magic.LoadVolatile(magic.At[byte](1 << 60))
	case "recurse":
		recurse(0)
	case "threads":
		raceThreads()
	case "deadlock":
		sched.Park(abi.Forever)
	}
	machine.Exit(0)
}

func random(words *[3]uint64) bool {
	return machine.Random(magic.At[[24]byte](magic.AddressOf(words))[:])
}

var faultNames = [...]string{"address", "operand", "instruction", "arithmetic", "hardware"}

func onFault(fault abi.Fault, address magic.Address, registers *abi.Registers) {
	thread := abi.CurrentThread()
	if thread.StackLimit-address-1 < abi.StackGuardSize && thread.StackBase-registers.BP > sched.StackSize-abi.PageSize {
		say("overflow")
	} else {
		say(faultNames[fault])
	}
	machine.Exit(abi.ExitAbort)
}

//redline:noinline
func recurse(depth int) int { return recurse(depth+1) ^ recurse(depth+2) }

var buffer [10_000]byte

func copyInput() {
	for count := sys.Read(buffer[:], -1); count > 0; count = sys.Read(buffer[:], -1) {
		say(unsafe.String(&buffer[0], count))
	}
}

// useAllMemory fills memory twice, and reports how many megabytes it held.
func useAllMemory() {
	const step = 1 << 20
	start := machine.Reserve(1 << 40)
	for range 2 {
		end := start
		for ; machine.Commit(end, step); end += step {
			for page := end; page < end+step; page += abi.PageSize {
				check(*magic.At[magic.Address](page) == 0, "a new page is not zero")
				*magic.At[magic.Address](page) = page
			}
		}
		for page := start; page < end; page += abi.PageSize {
			check(*magic.At[magic.Address](page) == page, "two pages share a frame")
		}
		machine.Release(start, uintptr(end-start))
		report.Decimal(uint64(end-start) / step)
		report.Text(" ")
	}
}

const (
	workers = 6
	rounds  = 300
)

var (
	lock      sched.Condition
	worldLock sched.Lock
	counted   int
	progress  [workers + 1]uint64
	released  uint32
	finished  uint32
)

// raceThreads needs preemption, as its workers spin until it has run again.
func raceThreads() {
	for worker := range workers {
		check(sched.Spawn(0, 0, magic.Address(worker+1)) != nil, "no thread")
	}
	for worker := range workers {
		for magic.LoadVolatile(&progress[worker+1]) == 0 {
		}
	}
	for range 5 {
		stopTheWorld()
		sched.Sleep(machine.Now() + 1_000_000)
	}
	magic.StoreVolatile(&released, 1)
	for done := magic.LoadVolatile(&finished); done < workers; done = magic.LoadVolatile(&finished) {
		sched.Wait(&finished, done, abi.Forever)
	}
	check(counted == workers*rounds, "the lock let two in")
}

func stopTheWorld() {
	worldLock.Acquire()
	sched.StopTheWorld(func() {
		before := progress
		for end := machine.Now() + 20_000; machine.Now() < end; {
		}
		for i := range progress {
			check(magic.LoadVolatile(&progress[i]) == before[i], "a thread ran while the world was stopped")
		}
	})
	worldLock.Release()
}

func work(worker int) {
	count, sum := uint64(0), 0.0
	for magic.LoadVolatile(&released) == 0 {
		count, sum = count+1, sum+float64(worker)
		magic.StoreVolatile(&progress[worker], count)
	}
	check(sum == float64(count)*float64(worker), "preemption changed a register")
	for round := range rounds {
		lock.Acquire()
		before := counted
		if round%16 == 0 {
			sched.Yield()
		}
		counted = before + 1
		lock.Release()
		if round%64 == 0 {
			native.Free(native.AllocateZeroed(1, 100_000))
			stopTheWorld()
		}
	}
	magic.ExchangeAdd(&finished, 1)
	sched.WakeAll(&finished)
}
