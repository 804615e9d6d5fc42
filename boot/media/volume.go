package media

import (
	"bytes"
	"debug/pe"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/diskfs/go-diskfs/backend"
	"github.com/diskfs/go-diskfs/backend/file"
	"github.com/diskfs/go-diskfs/filesystem/fat12"
	"github.com/diskfs/go-diskfs/filesystem/fat16"
)

const (
	diskSector = 512
	mebibyte   = 1 << 20

	volumeLabel = "REDLINE"
	// applicationPath is what firmware runs from a removable medium.
	applicationPath = "EFI/BOOT/BOOTX64.EFI"
)

// A volume is a FAT file system with the UEFI application.
type volume struct {
	bytes         []byte
	payloadOffset int
}

func newVolume(p *payload) (*volume, error) {
	// go-diskfs takes the time of every file from this variable, or else from the clock.
	if os.Getenv("SOURCE_DATE_EPOCH") == "" {
		const year2000 = "946684800"
		if err := os.Setenv("SOURCE_DATE_EPOCH", year2000); err != nil {
			return nil, err
		}
	}

	// FAT16 needs a little over 4 MiB. The spare mebibyte holds its tables, and
	// lets the BIOS loader read a whole buffer at the payload's end.
	contents := application(p)
	v := &volume{bytes: make([]byte, max(roundUp(len(contents), mebibyte)+mebibyte, 5*mebibyte))}
	system, err := fat16.Create(storage(v.bytes), int64(len(v.bytes)), 0, diskSector, volumeLabel, true)
	if err != nil {
		return nil, err
	}
	if err := system.Mkdir(path.Dir(applicationPath)); err != nil {
		return nil, err
	}
	written, err := system.OpenFile(applicationPath, os.O_CREATE|os.O_RDWR)
	if err != nil {
		return nil, err
	}
	if _, err := written.Write(contents); err != nil {
		return nil, err
	}
	ranges, err := written.(*fat12.File).GetDiskRanges()
	if err != nil {
		return nil, err
	}
	if len(ranges) != 1 {
		return nil, errors.New("the application is not in one piece on its volume")
	}
	v.payloadOffset = int(ranges[0].Offset) + payloadOffset
	return v, written.Close()
}

// imageIn finds the application by its header, just after the volume's tables.
// It is in one piece, and following a damaged FAT might never end.
func imageIn(medium io.ReaderAt, offset, size int64) ([]byte, error) {
	start := offset
	for !holds(medium, start, "MZ\x00\x00") {
		if start += diskSector; start == offset+mebibyte {
			return nil, errors.New("it has no UEFI application")
		}
	}
	program, err := pe.NewFile(io.NewSectionReader(medium, start, offset+size-start))
	if err != nil {
		return nil, err
	}
	section := program.Section(payloadSection)
	if section == nil {
		return nil, errors.New("its application is not Redline's")
	}
	length := int64(section.VirtualSize) - pageSize
	image, err := io.ReadAll(io.NewSectionReader(section, pageSize, length))
	if err == nil && int64(len(image)) != length {
		return nil, errors.New("it is cut short")
	}
	return image, err
}

// memory is a file of fixed size, for go-diskfs.
type memory struct {
	*bytes.Reader
	bytes []byte
}

func newMemory(contents []byte) memory { return memory{bytes.NewReader(contents), contents} }

func storage(contents []byte) backend.Storage { return file.New(newMemory(contents), false) }

func (memory) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
func (memory) Close() error               { return nil }

func (m memory) WriteAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) > m.Size() {
		return 0, io.ErrShortWrite
	}
	return copy(m.bytes[offset:], p), nil
}
