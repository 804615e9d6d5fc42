package files

import "github.com/redline/redline/korlib/native"

// This file holds the calls that take a descriptor. The standard streams are not
// files: their descriptors are never given out, and are bad ones here.

// The flags of Open, as the class library numbers them.
const (
	accessBits = 3
	readOnly   = 0
	writeOnly  = 1

	create      = 0x20
	mustBeNew   = 0x40
	truncateOld = 0x80
	noFollow    = 0x200
)

// The operations of Lock.
const (
	lockShared    = 1
	lockExclusive = 2
	lockBits      = lockShared | lockExclusive
)

// Here, as an offset, means the file's own position, which then moves.
const Here = -1

const (
	firstDescriptor = 3
	maxSize         = 1 << 62
)

type openFile struct {
	node         *node // nil if the descriptor is free
	position     int64
	access, lock int32
	nextFree     int
}

var (
	descriptors    []openFile
	lastDescriptor = firstDescriptor - 1
	freeDescriptor int
)

// Open is open.
func Open(path string, flags int32, mode uint32) Result {
	enter()
	if freeDescriptor == 0 {
		if !native.Grow(&descriptors, lastDescriptor+2) {
			return leave(NoSpace)
		}
		lastDescriptor++
		freeDescriptor = lastDescriptor
	}
	n, result := openNode(path, flags, mode)
	if result == 0 {
		result = Result(freeDescriptor)
		freeDescriptor = descriptors[result].nextFree
		descriptors[result] = openFile{node: n, access: flags & accessBits}
		n.users++
	}
	return leave(result)
}

func openNode(path string, flags int32, mode uint32) (*node, Result) {
	at, result := resolve(path, flags&(noFollow|mustBeNew) == 0)
	switch {
	case result < 0:
	case at.node == nil && flags&create == 0:
		result = NoEntry
	case at.node == nil && path[len(path)-1] == '/':
		result = IsDirectory
	case at.node == nil:
		return at.parent.create(at.name, regular|mode&permissionBits&^creationMask)
	case flags&mustBeNew != 0:
		result = Exists
	case at.node.is(symlink):
		result = Loop
	case at.node.is(directory) && flags&(accessBits|create) != readOnly:
		result = IsDirectory
	case flags&truncateOld != 0:
		at.node.truncate(0)
		at.node.touch()
	}
	return at.node, result
}

// enterFile takes the lock and returns an open file, or returns nil without it.
func enterFile(descriptor int) *openFile {
	enter()
	if uint(descriptor) < uint(len(descriptors)) && descriptors[descriptor].node != nil {
		return &descriptors[descriptor]
	}
	leave(0)
	return nil
}

// Close is close.
func Close(descriptor int) Result {
	f := enterFile(descriptor)
	if f == nil {
		return BadFile
	}
	f.setLock(0)
	f.node.users--
	f.node.freeIfUnused()
	*f, freeDescriptor = openFile{nextFree: freeDescriptor}, descriptor
	return leave(0)
}

// place returns where a transfer starts.
func (f *openFile) place(offset int64) int64 {
	if offset == Here {
		return f.position
	}
	return offset
}

func (f *openFile) transferred(count int, offset int64) Result {
	if offset == Here {
		f.position += int64(count)
	}
	return Result(count)
}

// Read is pread, or read at Here.
func Read(descriptor int, buffer []byte, offset int64) Result {
	switch f := enterFile(descriptor); {
	case f == nil:
		return BadFile
	case f.access == writeOnly:
		return leave(BadFile)
	case f.node.is(directory):
		return leave(IsDirectory)
	default:
		return leave(f.transferred(f.node.read(buffer, f.place(offset)), offset))
	}
}

// Write is pwrite, or write at Here.
func Write(descriptor int, data string, offset int64) Result {
	switch f := enterFile(descriptor); {
	case f == nil:
		return BadFile
	case f.access == readOnly:
		return leave(BadFile)
	case f.place(offset) > maxSize:
		return leave(TooBig)
	default:
		count := f.node.write(data, f.place(offset))
		if count == 0 && data != "" {
			return leave(NoSpace)
		}
		f.node.touch()
		return leave(f.transferred(count, offset))
	}
}

// Seek is lseek.
func Seek(descriptor int, offset int64, whence int32) Result {
	f := enterFile(descriptor)
	if f == nil {
		return BadFile
	}
	origins := [...]int64{0, f.position, f.node.size}
	if uint32(whence) >= uint32(len(origins)) || origins[whence]+offset < 0 {
		return leave(Invalid)
	}
	f.position = origins[whence] + offset
	return leave(Result(f.position))
}

// Truncate is ftruncate.
func Truncate(descriptor int, size int64) Result {
	switch f := enterFile(descriptor); {
	case f == nil:
		return BadFile
	case f.access == readOnly || size < 0:
		return leave(Invalid)
	case size > maxSize:
		return leave(TooBig)
	case !f.node.truncate(size):
		return leave(NoSpace)
	default:
		f.node.touch()
		return leave(0)
	}
}

// StatFile is fstat. It calls the standard streams pipes.
func StatFile(descriptor int, status *Status) Result {
	if uint(descriptor) < firstDescriptor {
		*status = Status{Mode: pipe | 0o600}
		return 0
	}
	f := enterFile(descriptor)
	if f == nil {
		return BadFile
	}
	f.node.describe(status)
	return leave(0)
}

// SetFilePermissions is fchmod.
func SetFilePermissions(descriptor int, mode uint32) Result {
	f := enterFile(descriptor)
	if f == nil {
		return BadFile
	}
	f.node.setPermissions(mode)
	return leave(0)
}

// SetFileTimes is futimens.
func SetFileTimes(descriptor int, times *[2]Time) Result {
	f := enterFile(descriptor)
	if f == nil {
		return BadFile
	}
	f.node.setTimes(times)
	return leave(0)
}

// Lock is flock, but never waits. It is how the class library enforces FileShare.
func Lock(descriptor int, operation int32) Result {
	f := enterFile(descriptor)
	if f == nil {
		return BadFile
	}
	f.setLock(0)
	kind := operation & lockBits
	if kind != 0 && f.node.exclusive || kind == lockExclusive && f.node.sharers > 0 {
		return leave(WouldBlock)
	}
	f.setLock(kind)
	return leave(0)
}

func (f *openFile) setLock(kind int32) {
	f.node.sharers += kind&lockShared - f.lock&lockShared
	if kind == lockExclusive || f.lock == lockExclusive {
		f.node.exclusive = kind == lockExclusive
	}
	f.lock = kind
}

// Copy gives a file the contents, times and permissions of another.
func Copy(from, to int) Result {
	source := enterFile(from)
	if source == nil {
		return BadFile
	}
	if uint(to) >= uint(len(descriptors)) || descriptors[to].node == nil {
		return leave(BadFile)
	}
	original, copied := source.node, descriptors[to].node
	if original == copied {
		return leave(Invalid)
	}
	copied.truncate(0)
	for index, chunk := range original.chunks {
		start := int64(index) * chunkSize
		if data := asString(chunk[:max(0, min(int64(len(chunk)), original.size-start))]); copied.write(data, start) < len(data) {
			return leave(NoSpace)
		}
	}
	copied.packed, copied.size = original.packed, original.size
	copied.setTimes(&[2]Time{original.accessed, original.modified})
	copied.setPermissions(original.mode & 0o777)
	return leave(0)
}
