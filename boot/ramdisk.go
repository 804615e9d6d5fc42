package boot

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/u-root/u-root/pkg/cpio"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
)

const (
	ramdiskName = "files.ramdisk"
	// maxRamdisk leaves the program its share of the addresses below the heap.
	maxRamdisk = 768 << 20
)

// Ramdisk packs trees of files as one cpio archive, which depends only on their
// names, contents and whether they are executable. A later tree's file replaces an
// earlier one's. A symbolic link stays a link, so nothing outside a tree gets in.
func Ramdisk(trees ...fs.FS) ([]byte, error) {
	records := map[string]cpio.Record{}
	var total int64
	for _, tree := range trees {
		err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || name == "." {
				return err
			}
			info, err := entry.Info()
			if err != nil {
				return err
			}
			if total += info.Size(); total > maxRamdisk {
				return fmt.Errorf("the files take more than %d MiB", maxRamdisk>>20)
			}
			records[name], err = newRecord(tree, name, info.Mode())
			return err
		})
		if err != nil {
			return nil, err
		}
	}

	archive := bytes.NewBuffer(make([]byte, 0, total+int64(len(records))*256))
	writer := cpio.Newc.Writer(archive)
	for _, name := range slices.Sorted(maps.Keys(records)) {
		if parent := path.Dir(name); parent != "." && records[parent].Mode&cpio.S_IFMT != cpio.S_IFDIR {
			return nil, fmt.Errorf("%s is a folder in one place and a file in another", parent)
		}
		if err := writer.WriteRecord(records[name]); err != nil {
			return nil, err
		}
	}
	err := cpio.WriteTrailer(writer)
	return archive.Bytes(), err
}

func newRecord(tree fs.FS, name string, mode fs.FileMode) (cpio.Record, error) {
	switch mode.Type() {
	case fs.ModeDir:
		return cpio.Directory(name, 0o755), nil
	case fs.ModeSymlink:
		target, err := fs.ReadLink(tree, name)
		return cpio.Symlink(name, target), err
	case 0:
		contents, err := fs.ReadFile(tree, name)
		return cpio.StaticRecord(contents, cpio.Info{Name: name, Mode: cpio.S_IFREG | 0o644 | uint64(mode&0o100>>6)*0o111}), err
	}
	return cpio.Record{}, fmt.Errorf("%s is not a file, a folder or a link", name)
}

// WithRamdisk makes a platform's images hold an archive from Ramdisk, whose files appear in abi.BaseDirectory.
func WithRamdisk(platform link.Platform, archive []byte) link.Platform {
	define := platform.Define
	platform.Define = func(name string, lookup func(string) *ir.Symbol) *link.Object {
		if name == ramdiskName {
			return ramdisk(lookup(name), archive)
		}
		return define(name, lookup)
	}
	return platform
}

// ramdisk defines a Go string.
func ramdisk(symbol *ir.Symbol, archive []byte) *link.Object {
	const stringSize = 16
	o := link.NewData(symbol, link.ReadOnly, stringSize, 8)
	o.PutString(0, string(archive))
	return o
}
