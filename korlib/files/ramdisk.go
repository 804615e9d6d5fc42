package files

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/report"
)

// ramdisk is a cpio archive in the "newc" format, with each directory before its contents.
//
//redline:linked
var ramdisk string

// mount makes the first directories, and indexes the ramdisk without copying its files.
func mount() {
	root.initialize(directory | 0o755)
	root.names = 1
	mustCreate(&root, "tmp", directory|0o1777)
	working = mustCreate(&root, abi.BaseDirectory[1:], directory|0o755)
	working.users++

	const headerSize, modeField, sizeField, nameSizeField = 110, 1, 6, 11
	for rest := ramdisk; rest != ""; {
		nameEnd := headerSize + field(rest, nameSizeField)
		name, start, size := rest[headerSize:nameEnd-1], alignTo4(nameEnd), field(rest, sizeField)
		mode := uint32(field(rest, modeField))
		if mode == 0 { // the trailer
			return
		}
		at, result := vacant(name)
		if result < 0 {
			report.Fatal("A path in the ramdisk is too long.")
		}
		n := mustCreate(at.parent, at.name, mode)
		n.packed, n.size = rest[start:start+size], int64(size)
		rest = rest[alignTo4(start+size):]
	}
}

func mustCreate(parent *node, name string, mode uint32) *node {
	n, result := parent.create(name, mode)
	if result < 0 {
		report.Fatal("There is too little memory for the file system.")
	}
	return n
}

// field returns one of the hexadecimal numbers that follow a header's magic.
func field(header string, index int) (value int) {
	const magicSize, digits = 6, 8
	for i := range digits {
		digit := header[magicSize+index*digits+i]
		value = value<<4 + int(digit&0xF+digit>>6*9)
	}
	return value
}

func alignTo4(offset int) int { return (offset + 3) &^ 3 }
