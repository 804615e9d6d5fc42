package pc

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// The bits of a page table's entry.
const (
	present   = 1 << 0
	writable  = 1 << 1
	uncached  = 1<<3 | 1<<4
	accessed  = 1 << 5
	dirty     = 1 << 6
	huge      = 1 << 7
	noExecute = 1 << 63
	frameBits = 0x000F_FFFF_FFFF_F000

	// Setting accessed and dirty at the start saves the processor a locked write.
	codePage     = present | accessed
	constantPage = codePage | noExecute
	dataPage     = constantPage | writable | dirty
)

// The shifts that give an address's index at each level.
const (
	rootShift = 39
	hugeShift = 21
	pageShift = 12
	indexBits = 9
)

var (
	pageTables magic.Address
	total      uintptr
	reserved   magic.Address = abi.FixedSpaceEnd
)

// startPaging replaces the boot code's tables with ones that map no more than is needed.
func startPaging() {
	const fourGigabytes, least = 4 << 30, 2 << 20
	if frames.free < least {
		fail("The machine has too little memory, or the loader gave no map of it.")
	}
	pageTables = takeFrame(0)
	for address := image.Start; address < image.End; address += abi.PageSize {
		bits := magic.Address(dataPage)
		if address < image.ReadOnly {
			bits = codePage
		} else if address < image.Data {
			bits = constantPage
		}
		*bootEntry(address, pageShift) = address | bits
	}

	// Devices lie between the last memory below four gigabytes and that boundary.
	devices, end := magic.Address(0), magic.Address(fourGigabytes)
	for _, r := range frames.regions[:frames.count] {
		if r.start < fourGigabytes {
			devices = r.end
		}
		end = max(end, r.end)
	}
	for address := magic.Address(0); address < end; address += abi.HugePageSize {
		bits := magic.Address(dataPage | huge)
		if devices <= address && address < fourGigabytes {
			bits |= uncached
		}
		*bootEntry(abi.DirectMap+address, hugeShift) = address | bits
	}
	magic.SetPageTables(pageTables)
	frames.forStacks = min(frames.free/32, 16<<20)
	total = AvailableMemory()
}

func bootEntry(address magic.Address, shift uint) *magic.Address {
	entry := makeEntry(address, shift, 0)
	if entry == nil {
		fail("The machine has too little memory.")
	}
	return entry
}

func entryIn(table, address magic.Address, shift uint) *magic.Address {
	return physical[magic.Address](table&frameBits + address>>shift%(1<<indexBits)*8)
}

// makeEntry returns the entry for address at a level, adding tables on the way, or nil without memory for them.
func makeEntry(address magic.Address, shift uint, spare uintptr) *magic.Address {
	table := pageTables
	for level := uint(rootShift); level > shift; level -= indexBits {
		entry := entryIn(table, address, level)
		if *entry == 0 {
			frame := takeFrame(spare)
			if frame == 0 {
				return nil
			}
			*entry = frame | present | writable | accessed
		}
		table = *entry
	}
	return entryIn(table, address, shift)
}

// nextMapped returns the first page from address up to end whose entry is in use, or a nil entry.
func nextMapped(address, end magic.Address) (magic.Address, *magic.Address) {
	for address < end {
		shift := uint(rootShift)
		entry := entryIn(pageTables, address, shift)
		for *entry != 0 && shift > pageShift {
			shift -= indexBits
			entry = entryIn(*entry, address, shift)
		}
		if *entry != 0 {
			return address, entry
		}
		address = (address>>shift + 1) << shift
	}
	return end, nil
}

// mapPage puts a zeroed page at address, unless one is there.
func mapPage(address magic.Address, spare uintptr) bool {
	enabled := lockFrames()
	entry := makeEntry(address, pageShift, spare)
	if entry != nil && *entry == 0 {
		if frame := takeFrame(spare); frame != 0 {
			*entry = frame | dataPage
		}
	}
	mapped := entry != nil && *entry != 0
	frames.lock.release(enabled)
	return mapped
}

func Reserve(size uintptr) magic.Address {
	const end = 1 << 47
	rounded := magic.Address(size+abi.HugePageSize-1) &^ (abi.HugePageSize - 1)
	for {
		start := magic.LoadVolatile(&reserved)
		if magic.Address(size) > end-start {
			return 0
		}
		if magic.CompareExchange(&reserved, start, start+rounded) == start {
			return start
		}
	}
}

func ReserveAt(start magic.Address, size uintptr) bool { return start >= image.End }

func PreferHugePages(start magic.Address, size uintptr) {}

// ReserveStack ends a stack with its reservation, so that a shallow one needs one page table.
func ReserveStack(size uintptr) magic.Address {
	whole := (abi.StackGuardSize + size + abi.HugePageSize - 1) &^ (abi.HugePageSize - 1)
	start := Reserve(whole)
	if start == 0 {
		return 0
	}
	return start + magic.Address(whole-size)
}

// growStack commits the page at address, if it is in the running thread's stack.
func growStack(address magic.Address) bool {
	thread := abi.CurrentThread()
	if address < thread.StackLimit || address >= thread.StackBase {
		return false
	}
	if !mapPage(address, 0) {
		thread.StackLimit = pageUp(address + 1) // which makes the fault an overflow
		return false
	}
	return true
}

func TrimStack(start magic.Address, size uintptr) { Release(start, size) }

func Commit(start magic.Address, size uintptr) bool {
	if size > AvailableMemory() {
		return false
	}
	for done := uintptr(0); done < size; done += abi.PageSize {
		if !mapPage(start+magic.Address(done), frames.forStacks) {
			Release(start, done)
			return false
		}
	}
	return true
}

// Release frees the pages only once no CPU can still reach them.
func Release(start magic.Address, size uintptr) {
	end := start + magic.Address(size)
	first, entry := nextMapped(start, end)
	if entry == nil {
		return
	}
	for address := first; entry != nil; address, entry = nextMapped(address+abi.PageSize, end) {
		*entry &^= present
	}
	flushTranslations()
	for address, entry := nextMapped(first, end); entry != nil; address, entry = nextMapped(address+abi.PageSize, end) {
		enabled := lockFrames()
		releaseFrame(*entry & frameBits)
		*entry = 0
		frames.lock.release(enabled)
	}
}

func TotalMemory() uintptr { return total }

func LimitMemory(size uintptr) {
	if size < total {
		frames.free -= total - size&^(abi.PageSize-1)
		total = AvailableMemory()
	}
}

func AvailableMemory() uintptr {
	return max(magic.LoadVolatile(&frames.free), frames.forStacks) - frames.forStacks
}
