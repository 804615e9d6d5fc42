// Package metadata reads .NET assemblies: the tables, heaps, signatures and
// method bodies of ECMA-335 partition II, and portable PDBs.
//
// Opening a file reads only its headers. Rows are decoded on demand and nothing
// is cached, so a File is safe for concurrent use. Accessors return no errors:
// on malformed input they panic with a *FormatError, which a caller turns back
// into an error at its boundary with Recover.
//
// It imports nothing else of Redline. Start at File, then read rows.go.
package metadata

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// A File is an assembly, or the metadata of a portable PDB. The strings and
// byte slices that it returns alias its contents and must not be modified.
type File struct {
	Path string
	// Machine is the PE header's. ReadyToRun files mix their operating system into it.
	Machine uint16

	data     []byte
	sections []section
	debug    directory
	cli      cliHeader

	strings, userStrings, blobs, guids, pdbStream []byte

	tables [tableCount]tableData
	sorted uint64
}

// A FormatError reports a file that is not a well-formed assembly.
type FormatError struct {
	Path   string
	Reason string
	// Method is the one that was being compiled, if any was.
	Method string
}

func (e *FormatError) Error() string {
	message := fmt.Sprintf("%s is not a valid .NET assembly: %s", e.Path, e.Reason)
	if e.Method != "" {
		message += " (while reading " + e.Method + ")"
	}
	return message
}

// BadInput tells the error from a bug, for those who do not import this package.
func (*FormatError) BadInput() {}

// Blame, when deferred, names a method in a passing *FormatError panic that names none yet.
func Blame(parts ...string) {
	if cause := recover(); cause != nil {
		if failure, ok := cause.(*FormatError); ok && failure.Method == "" {
			failure.Method = strings.Join(parts, ".")
		}
		panic(cause)
	}
}

// Recover, when deferred, stores a *FormatError panic in *err. Other panics go on.
func Recover(err *error) {
	switch failure := recover().(type) {
	case nil:
	case *FormatError:
		*err = failure
	default:
		panic(failure)
	}
}

func (f *File) fail(format string, args ...any) {
	panic(&FormatError{Path: f.Path, Reason: fmt.Sprintf(format, args...)})
}

// Open reads the headers of the assembly at path. The file stays mapped for the
// life of the process, because the strings taken from it outlive the File.
func Open(path string) (*File, error) {
	data, err := mapFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse is Open for an assembly in memory. Errors name it by path.
func Parse(path string, data []byte) (_ *File, err error) {
	defer Recover(&err)
	f := &File{Path: path, data: data}
	f.readHeaders()
	f.readStreams(f.bytesAt(f.cli.metadata.rva, f.cli.metadata.size))
	return f, nil
}

func mapFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return nil, &FormatError{Path: path, Reason: "it is empty or not a regular file"}
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, &os.PathError{Op: "map", Path: path, Err: err}
	}
	return data, nil
}

// readStreams finds the heaps and tables from the metadata root (II.24.2.1).
func (f *File) readStreams(root []byte) {
	const signature = 0x424A5342
	r := f.reader(root)
	if r.uint32() != signature {
		f.fail("the metadata signature is wrong")
	}
	r.skip(8)
	r.skip(r.uint32())
	r.skip(2)
	var tables []byte
	for range r.uint16() {
		stream := f.slice(root, r.uint32(), r.uint32())
		name := f.terminated(r.data)
		r.skip(uint32(len(name)+4) &^ 3)
		switch name {
		case "#~", "#-":
			tables = stream
		case "#Strings":
			f.strings = stream
		case "#US":
			f.userStrings = stream
		case "#Blob":
			f.blobs = stream
		case "#GUID":
			f.guids = stream
		case "#Pdb":
			f.pdbStream = stream
		}
	}
	if tables == nil {
		f.fail("it has no metadata tables")
	}
	f.readTables(tables)
}

func (f *File) slice(data []byte, offset, size uint32) []byte {
	end := uint64(offset) + uint64(size)
	if end > uint64(len(data)) {
		f.fail("it is truncated or damaged")
	}
	return data[offset:end:end]
}

func (f *File) tail(data []byte, offset uint32) []byte {
	return data[len(f.slice(data, 0, offset)):]
}

func (f *File) terminated(data []byte) string {
	length := bytes.IndexByte(data, 0)
	if length < 0 {
		f.fail("a name has no end")
	}
	return aliasString(data[:length])
}

func aliasString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

func (f *File) stringAt(offset uint32) string {
	if offset == 0 {
		return ""
	}
	return f.terminated(f.tail(f.strings, offset))
}

func (f *File) blobAt(offset uint32) []byte {
	if offset == 0 {
		return nil
	}
	r := f.reader(f.tail(f.blobs, offset))
	return r.bytes(r.compressed())
}

// UserString returns the UTF-16 code units of an ldstr operand.
func (f *File) UserString(token Token) []uint16 {
	if token.Table() != TableUserString {
		f.fail("%v is not a string", token)
	}
	r := f.reader(f.tail(f.userStrings, token.Row()))
	return codeUnits(r.bytes(r.compressed()))
}

func codeUnits(data []byte) []uint16 {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return units
}

// A reader consumes little-endian values from the front of data.
type reader struct {
	file *File
	data []byte
}

func (f *File) reader(data []byte) reader { return reader{f, data} }

func (r *reader) bytes(count uint32) []byte {
	taken := r.file.slice(r.data, 0, count)
	r.data = r.data[count:]
	return taken
}

func (r *reader) skip(count uint32) { r.bytes(count) }
func (r *reader) byte() byte        { return r.bytes(1)[0] }
func (r *reader) peek() byte        { return r.file.slice(r.data, 0, 1)[0] }
func (r *reader) uint16() uint16    { return binary.LittleEndian.Uint16(r.bytes(2)) }
func (r *reader) uint32() uint32    { return binary.LittleEndian.Uint32(r.bytes(4)) }
func (r *reader) uint64() uint64    { return binary.LittleEndian.Uint64(r.bytes(8)) }

// compressed reads an unsigned integer of one, two or four bytes (II.23.2).
func (r *reader) compressed() uint32 {
	switch first := r.peek(); {
	case first < 0x80:
		return uint32(r.byte())
	case first < 0xC0:
		return uint32(binary.BigEndian.Uint16(r.bytes(2)) & 0x3FFF)
	}
	return binary.BigEndian.Uint32(r.bytes(4)) & 0x1FFFFFFF
}

// signed reads a compressed integer whose sign was rotated into its lowest bit.
func (r *reader) signed() int32 {
	before := len(r.data)
	rotated := int32(r.compressed())
	if rotated&1 == 0 {
		return rotated >> 1
	}
	return rotated>>1 - [...]int32{1: 1 << 6, 2: 1 << 13, 4: 1 << 28}[before-len(r.data)]
}

// count reads the length of a list whose items take at least a byte each, so
// that a damaged length cannot cause a huge allocation.
func (r *reader) count() int { return r.fitting(r.compressed()) }

func (r *reader) fitting(count uint32) int { return len(r.file.slice(r.data, 0, count)) }

// text reads length bytes of UTF-8.
func (r *reader) text(length uint32) string {
	data := r.bytes(length)
	if !utf8.Valid(data) {
		return string(bytes.ToValidUTF8(data, []byte("\uFFFD")))
	}
	return aliasString(data)
}
