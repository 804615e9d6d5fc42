package files

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
)

const (
	maxName  = 255
	maxPath  = 4095
	maxLinks = 40 // followed in one path
)

// An entry is a name in a directory. The name's bytes follow it.
type entry struct {
	parent, node   *node
	name           string
	next, previous *entry // in the parent
	collision      *entry // in the table
}

// table finds any entry in constant time, by its parent and name.
var (
	table      []*entry
	entryCount int
)

func bucket(parent *node, name string) **entry {
	const prime = 0x100_0000_01B3 // FNV's
	hash := uint64(parent.number)
	for i := range len(name) {
		hash = (hash ^ uint64(name[i])) * prime
	}
	return &table[(hash^hash>>32)&uint64(len(table)-1)]
}

func (e *entry) hash() {
	first := bucket(e.parent, e.name)
	e.collision, *first = *first, e
}

// growTable reports whether there is a table, as a crowded one still works.
func growTable() bool {
	old := table
	var grown []*entry
	if entryCount >= len(old) && native.Grow(&grown, max(2*len(old), 64)) {
		table = grown
		for _, e := range old {
			for e != nil {
				next := e.collision
				e.hash()
				e = next
			}
		}
		native.Delete(unsafe.SliceData(old))
	}
	return len(table) > 0
}

func (n *node) find(name string) *entry {
	if n.entries == nil {
		return nil
	}
	e := *bucket(n, name)
	for e != nil && (e.parent != n || e.name != name) {
		e = e.collision
	}
	return e
}

// add gives child a name in the directory n, ahead of any entry that has it already.
func (n *node) add(name string, child *node) Result {
	if n.names == 0 {
		return NoEntry
	}
	size := unsafe.Sizeof(entry{})
	if !growTable() {
		return NoSpace
	}
	memory := native.Allocate(size+uintptr(len(name)), 0)
	if memory == 0 {
		return NoSpace
	}
	bytes := unsafe.Slice(magic.At[byte](memory+magic.Address(size)), len(name))
	copy(bytes, name)
	e := magic.At[entry](memory)
	*e = entry{parent: n, node: child, name: asString(bytes), next: n.entries}
	if n.entries != nil {
		n.entries.previous = e
	}
	n.entries, child.entry = e, e
	e.hash()
	entryCount++
	child.names++
	n.touch()
	return 0
}

// create adds a new node to the directory n.
func (n *node) create(name string, mode uint32) (*node, Result) {
	child := native.New[node]()
	if child == nil {
		return nil, NoSpace
	}
	child.initialize(mode)
	if result := n.add(name, child); result < 0 {
		native.Delete(child)
		return nil, result
	}
	return child, 0
}

func (e *entry) remove() {
	link := bucket(e.parent, e.name)
	for *link != e {
		link = &(*link).collision
	}
	*link = e.collision
	if e.previous != nil {
		e.previous.next = e.next
	} else {
		e.parent.entries = e.next
	}
	if e.next != nil {
		e.next.previous = e.previous
	}
	entryCount--
	e.parent.touch()
	if e.node.entry == e {
		e.node.entry = nil
	}
	e.node.names--
	e.node.freeIfUnused()
	native.Delete(e)
}

func (n *node) parent() *node {
	if n.entry == nil {
		return n
	}
	return n.entry.parent
}

// A place is where a path leads. If all but its last name exists, only node and entry are nil.
// A path that ends in the root, "." or ".." has a node and no entry.
type place struct {
	parent *node
	name   string
	entry  *entry
	node   *node
}

// resolve follows the symbolic links in path, and one at its end only if asked.
func resolve(path string, follow bool) (place, Result) {
	if path == "" {
		return place{}, NoEntry
	}
	if len(path) > maxPath {
		return place{}, NameTooLong
	}
	links := maxLinks
	return walk(working, path, follow, &links)
}

func walk(start *node, path string, follow bool, links *int) (place, Result) {
	at := place{node: start}
	if path[0] == '/' {
		at.node = &root
	}
	for path != "" {
		name, rest := cutName(path)
		switch path = rest; {
		case at.node == nil && name == "":
			continue
		case at.node == nil:
			return place{}, NoEntry
		case !at.node.is(directory):
			return place{}, NotDirectory
		case len(name) > maxName:
			return place{}, NameTooLong
		case name == "":
			continue
		case name == ".":
			at = place{node: at.node}
		case name == "..":
			at = place{node: at.node.parent()}
		default:
			if at = (place{parent: at.node, name: name, entry: at.node.find(name)}); at.entry != nil {
				at.node = at.entry.node
			}
		}
		if at.node != nil && at.node.is(symlink) && (follow || path != "") {
			if *links--; *links < 0 {
				return place{}, Loop
			}
			var result Result
			if at, result = walk(at.parent, at.node.text(), true, links); result < 0 {
				return at, result
			}
		}
	}
	return at, 0
}

// cutName skips slashes, and returns the name after them, which is empty at the end.
func cutName(path string) (name, rest string) {
	for path != "" && path[0] == '/' {
		path = path[1:]
	}
	end := 0
	for end < len(path) && path[end] != '/' {
		end++
	}
	return path[:end], path[end:]
}

// existing is resolve for a path that must lead to something.
func existing(path string, follow bool) (place, Result) {
	at, result := resolve(path, follow)
	if result == 0 && at.node == nil {
		result = NoEntry
	}
	return at, result
}

// vacant is resolve for a path that must be free.
func vacant(path string) (place, Result) {
	at, result := resolve(path, false)
	if at.node != nil {
		result = Exists
	}
	return at, result
}
