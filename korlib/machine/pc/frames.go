package pc

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// A region is physical memory that has never been handed out.
type region struct{ start, end magic.Address }

// frames is the allocator of physical pages. Its lock guards the page tables too.
var frames struct {
	lock      lock
	regions   [128]region // by rising address
	count     int
	current   int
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

func addRegion(start, end magic.Address) {
	if start >= end || frames.count == len(frames.regions) {
		return
	}
	i := frames.count
	for ; i > 0 && frames.regions[i-1].start > start; i-- {
		frames.regions[i] = frames.regions[i-1]
	}
	frames.regions[i] = region{start, end}
	frames.count++
	frames.free += uintptr(end - start)
}

func pageUp(address magic.Address) magic.Address {
	return (address + abi.PageSize - 1) &^ (abi.PageSize - 1)
}

// takeFrame returns a zeroed page, or zero if that would leave less than spare bytes.
func takeFrame(spare uintptr) magic.Address {
	if frames.free < spare+abi.PageSize {
		return 0
	}
	frames.free -= abi.PageSize
	frame := frames.released
	if frame != 0 {
		frames.released = *physical[magic.Address](frame)
	} else {
		r := &frames.regions[frames.current]
		frame = r.start
		if r.start += abi.PageSize; r.start == r.end {
			frames.current++
		}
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
