package linux

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// Reserved memory is usable at once and Linux supplies it when it is touched, so
// committing only keeps count. That also keeps the mappings few.
var total, committed uintptr

const (
	readWrite = 3

	mapPrivate   = 0x2
	mapAnonymous = 0x20
	mapNoReserve = 0x4000
	mapStack     = 0x2_0000
	mapFixedFree = 0x10_0000

	adviseDiscard = 4
	adviseHuge    = 14
)

func measureMemory() {
	var information struct {
		_     [4]uintptr
		total uintptr
		_     [9]uintptr
	}
	call(sysInformation, pointer(&information), 0, 0)
	total = information.total
}

func mapMemory(start magic.Address, size, flags uintptr) magic.Address {
	flags |= mapPrivate | mapAnonymous | mapNoReserve
	return magic.Address(max(magic.SystemCall(sysMap, uintptr(start), size, readWrite, flags, ^uintptr(0), 0), 0))
}

func Reserve(size uintptr) magic.Address {
	return (mapMemory(0, size+abi.HugePageSize, 0) + abi.HugePageSize - 1) &^ (abi.HugePageSize - 1)
}

func ReserveAt(start magic.Address, size uintptr) bool {
	return mapMemory(start, size, mapFixedFree) == start
}

func PreferHugePages(start magic.Address, size uintptr) {
	call(sysAdvise, uintptr(start), size, adviseHuge)
}

func ReserveStack(size uintptr) magic.Address {
	guard := mapMemory(0, abi.StackGuardSize+size, mapStack)
	if guard == 0 {
		return 0
	}
	if call(sysProtect, uintptr(guard), abi.StackGuardSize, 0) < 0 {
		call(sysUnmap, uintptr(guard), abi.StackGuardSize+size, 0)
		return 0
	}
	return guard + abi.StackGuardSize
}

func TrimStack(start magic.Address, size uintptr) {
	call(sysAdvise, uintptr(start), size, adviseDiscard)
}

func Commit(start magic.Address, size uintptr) bool {
	for {
		before := magic.LoadVolatile(&committed)
		if size > total-before {
			return false
		}
		if magic.CompareExchange(&committed, before, before+size) == before {
			return true
		}
	}
}

func Release(start magic.Address, size uintptr) {
	call(sysAdvise, uintptr(start), size, adviseDiscard)
	magic.ExchangeAdd(&committed, -size)
}

func TotalMemory() uintptr { return total }

func LimitMemory(size uintptr) { total = min(total, size) }

func AvailableMemory() uintptr { return total - magic.LoadVolatile(&committed) }
