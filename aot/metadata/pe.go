package metadata

import "bytes"

// The PE container (II.25). debug/pe refuses ReadyToRun files for Linux, and
// little of the format matters here: the sections and two directories.

type section struct {
	rva, virtualSize uint32
	data             []byte
}

type directory struct{ rva, size uint32 }

type cliHeader struct {
	metadata, resources directory
	entryPoint          Token
}

func (r *reader) directory() directory { return directory{r.uint32(), r.uint32()} }

func (f *File) readHeaders() {
	const (
		magicPE32Plus    = 0x20B
		debugDirectory   = 6
		cliDirectory     = 14
		nativeEntryPoint = 0x10
	)
	if !bytes.HasPrefix(f.data, []byte("MZ")) {
		f.fail("it is not a PE file")
	}
	r := f.reader(f.tail(f.data, 0x3C))
	r = f.reader(f.tail(f.data, r.uint32()))
	if string(r.bytes(4)) != "PE\x00\x00" {
		f.fail("it is not a PE file")
	}
	f.Machine = r.uint16()
	sectionCount := r.uint16()
	r.skip(12)
	optionalSize := r.uint16()
	r.skip(2)

	optional := f.reader(r.bytes(uint32(optionalSize)))
	if optional.uint16() == magicPE32Plus {
		optional.skip(16)
	}
	optional.skip(90)
	var directories [16]directory
	for i := range min(optional.uint32(), uint32(len(directories))) {
		directories[i] = optional.directory()
	}
	if directories[cliDirectory].rva == 0 {
		f.fail("it holds native code only")
	}
	f.debug = directories[debugDirectory]

	for range sectionCount {
		r.skip(8)
		virtualSize, rva, size, offset := r.uint32(), r.uint32(), r.uint32(), r.uint32()
		r.skip(16)
		f.sections = append(f.sections, section{rva, virtualSize, f.slice(f.data, offset, size)})
	}

	r = f.reader(f.bytesFrom(directories[cliDirectory].rva))
	r.skip(8)
	f.cli.metadata = r.directory()
	if flags, entryPoint := r.uint32(), r.uint32(); flags&nativeEntryPoint == 0 {
		f.cli.entryPoint = Token(entryPoint)
	}
	f.cli.resources = r.directory()
}

// EntryPoint returns the MethodDef of Main, or zero in a library.
func (f *File) EntryPoint() Token { return f.cli.entryPoint }

func (f *File) sectionOf(rva uint32) *section {
	for i := range f.sections {
		if s := &f.sections[i]; rva >= s.rva && rva-s.rva < max(s.virtualSize, uint32(len(s.data))) {
			return s
		}
	}
	f.fail("address %#x is in no section", rva)
	return nil
}

// bytesFrom returns the file's bytes from rva to the end of its section.
func (f *File) bytesFrom(rva uint32) []byte {
	s := f.sectionOf(rva)
	return f.tail(s.data, rva-s.rva)
}

// bytesAt returns size bytes at rva. A section is zero beyond its bytes in the file.
func (f *File) bytesAt(rva, size uint32) []byte {
	s := f.sectionOf(rva)
	start := rva - s.rva
	if end := uint64(start) + uint64(size); end > uint64(len(s.data)) && end <= uint64(s.virtualSize) && size <= maxUnpacked {
		padded := make([]byte, size)
		copy(padded, s.data[min(int(start), len(s.data)):])
		return padded
	}
	return f.slice(s.data, start, size)
}
