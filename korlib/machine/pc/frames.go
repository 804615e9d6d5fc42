package pc

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// A region is physical memory that is free.
type region struct{ start, end magic.Address }

// frames is the allocator of physical pages. Its lock guards the page tables too.
var frames struct {
	lock      lock
	regions   [128]region // by rising address
	count     int
	released  magic.Address // a list, linked through each page's first word
	free      uintptr       // bytes
	forStacks uintptr       // how much of that only a growing stack may take
}

// addMemory takes what is usable of an entry. The first megabyte stays the firmware's.
func addMemory(entry *mapEntry) {
	const usable, low = 1, 1 << 20
	if entry.kind == usable {
		start, end := max(pageUp(entry.start), low), (entry.start+entry.size)&^(abi.PageSize-1)
		addRegion(start, min(end, image.Start))
		addRegion(max(start, pageUp(image.End)), end)
	}
}

// addRegion reports whether the table had room. It joins regions that touch.
func addRegion(start, end magic.Address) bool {
	if start >= end {
		return true
	}
	frames.free += uintptr(end - start)
	for i := frames.count - 1; i >= 0; i-- {
		if r := frames.regions[i]; r.end == start || r.start == end {
			start, end = min(start, r.start), max(end, r.end)
			removeRegion(i)
		}
	}
	if frames.count == len(frames.regions) {
		frames.free -= uintptr(end - start)
		return false
	}
	i := frames.count
	for ; i > 0 && frames.regions[i-1].start > start; i-- {
		frames.regions[i] = frames.regions[i-1]
	}
	frames.regions[i] = region{start, end}
	frames.count++
	return true
}

func removeRegion(index int) {
	frames.count--
	copy(frames.regions[index:], frames.regions[index+1:frames.count+1])
}

// takeRange returns the lowest size bytes that lie together below limit, or zero.
func takeRange(size, limit magic.Address) magic.Address {
	for i := range frames.count {
		if r := &frames.regions[i]; r.end-r.start >= size && r.start+size <= limit {
			start := r.start
			if r.start += size; r.start == r.end {
				removeRegion(i)
			}
			frames.free -= uintptr(size)
			return start
		}
	}
	return 0
}

func pageUp(address magic.Address) magic.Address {
	return (address + abi.PageSize - 1) &^ (abi.PageSize - 1)
}

// takeFrame returns a zeroed page, or zero if that would leave less than spare bytes.
func takeFrame(spare uintptr) magic.Address {
	if frames.free < spare+abi.PageSize {
		return 0
	}
	frame := frames.released
	switch {
	case frame != 0:
		frames.released = *physical[magic.Address](frame)
		frames.free -= abi.PageSize
	case total == 0: // the boot code has mapped only low memory
		frame = takeRange(abi.PageSize, frameBits)
	default: // from the top, as some devices reach only low memory
		r := &frames.regions[frames.count-1]
		r.end -= abi.PageSize
		if frame = r.end; r.start == r.end {
			frames.count--
		}
		frames.free -= abi.PageSize
	}
	magic.Clear(abi.DirectMap+frame, abi.PageSize)
	return frame
}

func releaseFrame(frame magic.Address) {
	*physical[magic.Address](frame), frames.released = frames.released, frame
	frames.free += abi.PageSize
}

// lockFrames first touches the stack that the holder will need, since growing it takes this lock.
func lockFrames() (enabled bool) {
	const need = 1024
	var here byte
	magic.LoadVolatile(magic.At[byte](magic.AddressOf(&here) - need))
	return frames.lock.acquire()
}
