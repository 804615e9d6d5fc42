package files

import (
	"unsafe"

	"github.com/redline/redline/korlib/native"
)

// chunkSize leaves room for the allocator's header in a whole number of pages.
const chunkSize = 256<<10 - 16

// contents are a file's bytes. What the chunks do not cover reads as zeros, and
// they hold only zeros past size.
type contents struct {
	size   int64
	packed string // all of the bytes, in the ramdisk, until they change
	chunks [][]byte
}

// at returns the stored bytes from offset to the end of their chunk, if any.
func (c *contents) at(offset int64) []byte {
	if index, within := offset/chunkSize, offset%chunkSize; index < int64(len(c.chunks)) && within < int64(len(c.chunks[index])) {
		return c.chunks[index][within:]
	}
	return nil
}

func (c *contents) read(buffer []byte, offset int64) int {
	if offset >= c.size {
		return 0
	}
	buffer = buffer[:min(int64(len(buffer)), c.size-offset)]
	if c.packed != "" {
		return copy(buffer, c.packed[offset:])
	}
	for rest := buffer; len(rest) > 0; {
		part := rest[:min(int64(len(rest)), chunkSize-offset%chunkSize)]
		clear(part[copy(part, c.at(offset)):])
		rest, offset = rest[len(part):], offset+int64(len(part))
	}
	return len(buffer)
}

// write returns how much it wrote, which is less than all only when memory is out.
func (c *contents) write(data string, offset int64) (written int) {
	if !c.unpack() {
		return 0
	}
	for written < len(data) {
		index, within := int(offset/chunkSize), int(offset%chunkSize)
		length := min(len(data)-written, chunkSize-within)
		if !native.Grow(&c.chunks, index+1) || !native.Grow(&c.chunks[index], capacityFor(index, within+length)) {
			break
		}
		copy(c.chunks[index][within:], data[written:written+length])
		written, offset = written+length, offset+int64(length)
		c.size = max(c.size, offset)
	}
	return written
}

// capacityFor returns a chunk's size. Only the first starts small, and it doubles.
func capacityFor(index, need int) int {
	capacity := chunkSize
	for index == 0 && capacity/2 >= max(need, 32) {
		capacity /= 2
	}
	return capacity
}

// unpack copies the bytes out of the ramdisk, and reports whether there was memory.
func (c *contents) unpack() bool {
	packed := c.packed
	if packed == "" {
		return true
	}
	c.packed = ""
	if c.write(packed, 0) == len(packed) {
		return true
	}
	c.truncate(0)
	c.packed, c.size = packed, int64(len(packed))
	return false
}

// truncate reports whether there was memory, which only growing a packed file needs.
func (c *contents) truncate(size int64) bool {
	if size > c.size && !c.unpack() {
		return false
	}
	if c.packed != "" {
		c.packed = c.packed[:size]
	}
	if size < c.size {
		clear(c.at(size))
	}
	for index := int((size + chunkSize - 1) / chunkSize); size <= c.size && index < len(c.chunks); index++ {
		native.Delete(unsafe.SliceData(c.chunks[index]))
		c.chunks[index] = nil
	}
	if c.size = size; size == 0 {
		native.Delete(unsafe.SliceData(c.chunks))
		c.chunks = nil
	}
	return true
}

// text returns contents that fit in a chunk, such as a symbolic link's.
func (c *contents) text() string {
	if c.packed != "" {
		return c.packed
	}
	return asString(c.at(0)[:c.size])
}

func asString(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }
