package abi

// Sizes of pages, on both targets.
const (
	PageSize     = 4 << 10
	HugePageSize = 2 << 20
)

// Addresses from FixedSpaceStart to FixedSpaceEnd are for machine.ReserveAt.
const (
	FixedSpaceStart = 1 << 30
	FixedSpaceEnd   = 32 << 40
)

// A Stream is standard output or standard error, by its file descriptor.
type Stream int32

// The streams.
const (
	Stdout Stream = 1
	Stderr Stream = 2
)

// Exit codes that are not the program's choice.
const (
	ExitTimeout = 124
	ExitFailure = 125 // of Redline itself
	ExitAbort   = 134 // as a shell reports SIGABRT
)

// StackGuardSize is how much is never mapped below each stack.
const StackGuardSize = 64 << 10

// Forever is a deadline that never comes.
const Forever = 1<<63 - 1

// MaxCPUs is the most processors that the kernel uses.
const MaxCPUs = 64

// The environment variables, each a decimal number, that carry Settings to the
// kernel. The program does not see them.
const (
	SettingPrefix         = "REDLINE_KERNEL_"
	MemorySetting         = SettingPrefix + "MEMORY"
	CPUsSetting           = SettingPrefix + "CPUS"
	TraceThrowsSetting    = SettingPrefix + "TRACE_THROWS"
	FailAllocationSetting = SettingPrefix + "FAIL_ALLOCATION"
	StressSetting         = SettingPrefix + "STRESS"
)

// Settings are fixed before the heap starts.
var Settings struct {
	TraceThrows bool
	// Stress, unless zero, is the number of allocations between audited collections.
	Stress uintptr
	// FailAllocation, unless zero, numbers the allocation that fails. Only under Stress is every object counted.
	FailAllocation uintptr
}

// Tick is the nanoseconds between the timer interrupts of a busy CPU.
const Tick = 2_000_000

// BaseDirectory holds the ramdisk's files, and is the first working directory.
const BaseDirectory = "/app"
