package machine

import "github.com/redline/redline/korlib/magic"

// Reserve sets aside address space for good, at a multiple of
// abi.HugePageSize, or returns zero. It costs no memory, so terabytes are fine.
// Here and below, addresses and sizes are multiples of abi.PageSize.
func Reserve(size uintptr) magic.Address { return hostReserve(size) }

// ReserveAt is Reserve for a fixed range between abi.FixedSpaceStart and abi.FixedSpaceEnd.
func ReserveAt(start magic.Address, size uintptr) bool { return hostReserveAt(start, size) }

// PreferHugePages advises that a reserved range will be used densely.
func PreferHugePages(start magic.Address, size uintptr) {}

// ReserveStack returns the limit of a new stack, or zero. The caller commits its
// top; the rest is committed as the thread whose stack it is reaches it.
func ReserveStack(size uintptr) magic.Address {
	limit := hostReserve(size)
	hostProtect(limit, size, true)
	return limit
}

// TrimStack gives back what was committed on demand in a part of a stack.
func TrimStack(start magic.Address, size uintptr) {}

// Commit puts zeroed memory behind reserved addresses that have none. If there
// is not enough it changes nothing and returns false.
func Commit(start magic.Address, size uintptr) bool {
	if size > AvailableMemory() {
		return false
	}
	Host.Committed += size
	hostProtect(start, size, true)
	return true
}

// Release gives back committed memory, in any pieces. The addresses stay reserved.
func Release(start magic.Address, size uintptr) {
	Host.Committed -= size
	hostProtect(start, size, false)
}

// TotalMemory returns the bytes that could be committed when the machine started.
func TotalMemory() uintptr { return Host.Memory }

// LimitMemory lowers TotalMemory to size, before anything is committed.
func LimitMemory(size uintptr) { Host.Memory = min(Host.Memory, size) }

// AvailableMemory returns the bytes that can be committed now.
func AvailableMemory() uintptr { return Host.Memory - Host.Committed }
