package files

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
)

// This file holds the calls that take a path.

// Stat is stat, or lstat without follow.
func Stat(path string, follow bool, status *Status) Result {
	enter()
	at, result := existing(path, follow)
	if result == 0 {
		at.node.describe(status)
	}
	return leave(result)
}

// SetPermissions is chmod.
func SetPermissions(path string, mode uint32) Result {
	enter()
	at, result := existing(path, true)
	if result == 0 {
		at.node.setPermissions(mode)
	}
	return leave(result)
}

// SetTimes sets when a file, or a symbolic link itself, was last read and written.
func SetTimes(path string, times *[2]Time) Result {
	enter()
	at, result := existing(path, false)
	if result == 0 {
		at.node.setTimes(times)
	}
	return leave(result)
}

// MakeDirectory is mkdir.
func MakeDirectory(path string, mode uint32) Result {
	enter()
	at, result := vacant(path)
	if result == 0 {
		_, result = at.parent.create(at.name, directory|mode&permissionBits&^creationMask)
	}
	return leave(result)
}

// Remove is rmdir for a directory, and unlink otherwise.
func Remove(path string, wantDirectory bool) Result {
	enter()
	at, result := existing(path, false)
	if result == 0 {
		if result = at.removable(wantDirectory); result == 0 {
			at.entry.remove()
		}
	}
	return leave(result)
}

func (at place) removable(wantDirectory bool) Result {
	switch isDirectory := at.node.is(directory); {
	case isDirectory && !wantDirectory:
		return IsDirectory
	case wantDirectory && !isDirectory:
		return NotDirectory
	case at.entry == nil:
		return Busy
	case at.node.entries != nil:
		return NotEmpty
	}
	return 0
}

// Rename is rename.
func Rename(from, to string) Result {
	enter()
	return leave(rename(from, to))
}

func rename(from, to string) Result {
	source, result := existing(from, false)
	if result < 0 {
		return result
	}
	target, result := resolve(to, false)
	switch {
	case result < 0 || target.node == source.node:
		return result
	case source.entry == nil:
		return Busy
	case target.node != nil:
		if result = target.removable(source.node.is(directory)); result < 0 {
			return result
		}
	}
	for above := target.parent; above.entry != nil; above = above.parent() {
		if above == source.node {
			return Invalid
		}
	}
	if result = target.parent.add(target.name, source.node); result == 0 {
		source.entry.remove()
		if target.entry != nil {
			target.entry.remove()
		}
	}
	return result
}

// Link is link.
func Link(from, to string) Result {
	enter()
	source, result := existing(from, false)
	if result < 0 {
		return leave(result)
	}
	target, result := vacant(to)
	switch {
	case result < 0:
	case source.node.is(directory):
		result = NotPermitted
	default:
		result = target.parent.add(target.name, source.node)
	}
	return leave(result)
}

// Symlink is symlink.
func Symlink(target, path string) Result {
	if target == "" {
		return NoEntry
	}
	if len(target) > maxPath {
		return NameTooLong
	}
	enter()
	at, result := vacant(path)
	if result < 0 {
		return leave(result)
	}
	link, result := at.parent.create(at.name, symlink|0o777)
	if result == 0 && link.write(target, 0) == 0 {
		link.entry.remove()
		result = NoSpace
	}
	return leave(result)
}

// ReadLink is readlink.
func ReadLink(path string, buffer []byte) Result {
	enter()
	at, result := existing(path, false)
	switch {
	case result < 0:
	case !at.node.is(symlink):
		result = Invalid
	default:
		result = Result(at.node.read(buffer, 0))
	}
	return leave(result)
}

func existingDirectory(path string) (*node, Result) {
	at, result := existing(path, true)
	if result == 0 && !at.node.is(directory) {
		result = NotDirectory
	}
	return at.node, result
}

// ChangeDirectory is chdir.
func ChangeDirectory(path string) Result {
	enter()
	next, result := existingDirectory(path)
	if result == 0 {
		next.users++
		working.users--
		working.freeIfUnused()
		working = next
	}
	return leave(result)
}

// WorkingDirectory is getcwd.
func WorkingDirectory(buffer []byte) Result {
	enter()
	length := 0
	for n := working; n.entry != nil; n = n.parent() {
		length += 1 + len(n.entry.name)
	}
	switch {
	case working.names == 0:
		return leave(NoEntry)
	case max(length, 1) >= len(buffer):
		return leave(OutOfRange)
	}
	buffer[0], buffer[max(length, 1)] = '/', 0
	for n := working; n.entry != nil; n = n.parent() {
		length -= 1 + len(n.entry.name)
		buffer[length] = '/'
		copy(buffer[length+1:], n.entry.name)
	}
	return leave(0)
}

// A Listing holds a directory's names as they were when it was opened. Each is
// a byte of its kind, a byte of its length, and the name.
type Listing struct{ rest string }

// A Listed is the class library's DirectoryEntry.
type Listed struct {
	Name         *byte
	Length, Kind int32
}

// List is opendir. Its result is the address of a Listing, for native.Free.
func List(path string) Result {
	enter()
	n, result := existingDirectory(path)
	if result < 0 {
		return leave(result)
	}
	size := 0
	for e := n.entries; e != nil; e = e.next {
		size += 2 + len(e.name)
	}
	header := unsafe.Sizeof(Listing{})
	memory := native.Allocate(header+uintptr(size), 0)
	if memory == 0 {
		return leave(NoSpace)
	}
	names := unsafe.Slice(magic.At[byte](memory+magic.Address(header)), size)
	for e := n.entries; e != nil; e = e.next { // from the newest, so fill from the end
		size -= 2 + len(e.name)
		names[size], names[size+1] = byte(e.node.mode>>12), byte(len(e.name))
		copy(names[size+2:], e.name)
	}
	magic.At[Listing](memory).rest = asString(names)
	return leave(Result(memory))
}

// Next is readdir. It reports whether there was another name.
func (l *Listing) Next(next *Listed) bool {
	if l.rest == "" {
		return false
	}
	*next = Listed{Name: unsafe.StringData(l.rest[2:]), Length: int32(l.rest[1]), Kind: int32(l.rest[0])}
	l.rest = l.rest[2+next.Length:]
	return true
}
