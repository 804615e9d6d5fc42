// Package files is a file system in memory, which starts as the image's ramdisk
// and ends with the machine. It may import abi, machine, magic, native, report and sched.
//
// Its exported functions are POSIX's calls, for a user who is root: each returns
// a Result, and one lock covers them all. Start with node and resolve.
package files

import (
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/native"
	"github.com/redline/redline/korlib/sched"
)

// A Result is zero or more, or else a negated errno of Linux's.
type Result int64

// The errors.
const (
	NotPermitted Result = -1
	NoEntry      Result = -2
	BadFile      Result = -9
	WouldBlock   Result = -11
	Busy         Result = -16
	Exists       Result = -17
	NotDirectory Result = -20
	IsDirectory  Result = -21
	Invalid      Result = -22
	TooBig       Result = -27
	NoSpace      Result = -28
	NotSeekable  Result = -29
	OutOfRange   Result = -34
	NameTooLong  Result = -36
	NotEmpty     Result = -39
	Loop         Result = -40
)

// The bits of a mode.
const (
	kindBits  = 0xF000
	pipe      = 0x1000
	directory = 0x4000
	regular   = 0x8000
	symlink   = 0xA000

	permissionBits = 0o7777
	creationMask   = 0o022
)

// A node is a file, a directory or a symbolic link. It lasts while it has a name or is in use.
type node struct {
	mode                              uint32
	names, users                      int32
	number                            int64
	accessed, modified, changed, born Time

	contents
	sharers   int32 // holders of a shared lock
	exclusive bool

	entry   *entry // a directory's one name; nil for the root, and once removed
	entries *entry // in a directory
}

// A Time is a POSIX timespec.
type Time struct{ Seconds, Nanoseconds int64 }

func now() Time {
	nanoseconds := machine.WallClock()
	return Time{nanoseconds / 1e9, nanoseconds % 1e9}
}

var (
	lock       sched.Condition
	root       node
	working    *node
	lastNumber int64
)

// enter takes the lock. The first call unpacks the ramdisk.
func enter() {
	lock.Acquire()
	if working == nil {
		mount()
	}
}

// leave frees the lock and passes a result on.
func leave(result Result) Result {
	lock.Release()
	return result
}

func (n *node) is(kind uint32) bool { return n.mode&kindBits == kind }

func (n *node) initialize(mode uint32) {
	lastNumber++
	n.mode, n.number, n.born = mode, lastNumber, now()
	n.accessed, n.modified, n.changed = n.born, n.born, n.born
}

func (n *node) touch() {
	n.modified = now()
	n.changed = n.modified
}

func (n *node) freeIfUnused() {
	if n.names == 0 && n.users == 0 {
		n.truncate(0)
		native.Delete(n)
	}
}

// A Status is the class library's FileStatus.
type Status struct {
	Flags, Mode, User, Group          uint32
	Size                              int64
	Accessed, Modified, Changed, Born Time
	Device, Special, Number           int64
	UserFlags                         uint32
}

func (n *node) describe(status *Status) {
	const hasBirthTime = 1
	*status = Status{
		Flags: hasBirthTime, Mode: n.mode, Size: n.size, Device: 1, Number: n.number,
		Accessed: n.accessed, Modified: n.modified, Changed: n.changed, Born: n.born,
	}
}

func (n *node) setPermissions(mode uint32) {
	n.mode, n.changed = n.mode&kindBits|mode&permissionBits, now()
}

func (n *node) setTimes(times *[2]Time) {
	n.accessed, n.modified, n.changed = times[0], times[1], now()
}
