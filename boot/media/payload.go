// Package media puts a PC image on a disk or a CD that boots under UEFI and
// under a BIOS. It may import ir, aot/link and aot/x86/asm. Start with Disk.
//
// A medium holds the image once, inside the UEFI application on a FAT volume.
// The BIOS loader reads those same sectors. Either loader copies the image to
// its address and enters it as a PVH loader would: in 32-bit protected mode,
// with paging off and a start_info at EBX.
package media

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

const (
	pageSize = 4096
	// loadAddress is past the low memory that firmware keeps: OVMF's is at 8 MiB.
	loadAddress = 16 << 20
	imageBase   = loadAddress + pageSize
)

// Platform moves a PC platform to the address where an image for a medium must lie.
func Platform(pc link.Platform) link.Platform {
	pc.Base, pc.PhysicalBase = imageBase, imageBase
	return pc
}

// A header is the page before the image. It starts with Xen's hvm_start_info.
type header struct {
	Magic, Version, Flags, ModuleCount uint32
	Modules, CommandLine, RSDP, Map    uint64
	MapCount, _                        uint32

	Screen screen // if Flags has hasScreen

	Text [pageSize - 80]byte // of the command line
}

const hasScreen = 1 << 31

// A screen is the mode that UEFI's graphics output is in.
type screen struct {
	Address                       uint64
	Width, Height, Stride, Format uint32
}

const (
	flagsField    = int32(unsafe.Offsetof(header{}.Flags))
	screenField   = int32(unsafe.Offsetof(header{}.Screen))
	rsdpField     = int32(unsafe.Offsetof(header{}.RSDP))
	mapField      = int32(unsafe.Offsetof(header{}.Map))
	mapCountField = int32(unsafe.Offsetof(header{}.MapCount))
)

// A row of the memory map has the same layout for PVH and for the BIOS.
const (
	rowStart, rowLength, rowKind, rowSize = 0, 8, 16, 24

	usableMemory = 1
)

// A payload is what a loader copies to loadAddress: a header, and the ELF file.
type payload struct {
	bytes  []byte
	loaded uint32 // how many of them belong in memory; zeros follow
	end    uint32 // the address where those zeros end
	entry  uint32
}

func newPayload(image []byte, commandLine string) (*payload, error) {
	file, err := elf.NewFile(bytes.NewReader(image))
	if err != nil {
		return nil, err
	}
	p := &payload{entry: uint32(file.Entry)}
	for _, segment := range file.Progs {
		if segment.Type != elf.PT_LOAD {
			continue
		}
		if segment.Paddr != imageBase+segment.Off {
			return nil, errors.New("the image was not linked for a boot medium")
		}
		p.loaded = max(p.loaded, uint32(pageSize+segment.Off+segment.Filesz))
		p.end = max(p.end, uint32(segment.Paddr+segment.Memsz))
	}

	const pvhMagic = 0x336E_C578
	h := header{Magic: pvhMagic, Version: 1, CommandLine: loadAddress + uint64(unsafe.Offsetof(header{}.Text))}
	if len(commandLine) >= len(h.Text) || strings.Contains(commandLine, "\x00") {
		return nil, fmt.Errorf("a medium's command line has at most %d bytes, and no NUL", len(h.Text)-1)
	}
	copy(h.Text[:], commandLine)
	p.bytes = append(encode(h), image...)
	return p, nil
}

// encode joins values of fixed size, which cannot fail.
func encode(values ...any) []byte {
	var all []byte
	for _, value := range values {
		all, _ = binary.Append(all, binary.LittleEndian, value)
	}
	return all
}

func roundUp(size, unit int) int { return (size + unit - 1) / unit * unit }

// A loader is an assembler with what the loaders share.
type loader struct {
	asm.Assembler
	*payload
}

// noRoom is the message for a machine that fails checkRoom.
func (p *payload) noRoom() string {
	return fmt.Sprintf("This program needs the memory from %d to %d MiB to be present and free.\r\n", loadAddress>>20, roundUp(int(p.end), 1<<20)>>20)
}

// long emits an instruction with 32-bit operands.
func (l *loader) long(op asm.Op, operands ...asm.Argument) { l.Emit(op, asm.Long, operands...) }

func number[T int | int32 | uint32](n T) asm.Operand { return asm.Immediate(int64(int32(n))) }

// branch compares a with b, and jumps if the condition holds.
func (l *loader) branch(a, b asm.Argument, condition asm.Condition, target asm.Label) {
	l.long(asm.CMP, a, b)
	l.JumpIf(condition, target)
}

// checkRoom jumps to lacking unless the usable rows of the map, from ESI up to
// EDI, cover the image. It changes EAX, ECX, EDX and ESI, and suits 64-bit mode too.
func (l *loader) checkRoom(lacking asm.Label) {
	const start, end, covered = asm.RAX, asm.RCX, asm.RDX
	next, done := l.NewLabel(), l.NewLabel()
	limit := func(register asm.Register, within asm.Condition, bound uint32) {
		inside := l.NewLabel()
		l.branch(register, number(bound), within, inside)
		l.long(asm.MOV, register, number(bound))
		l.Bind(inside)
	}
	l.long(asm.XOR, covered, covered)
	row := l.Here()
	l.branch(asm.RSI, asm.RDI, asm.AboveOrEqual, done)
	l.branch(asm.Memory(asm.RSI, rowKind), number(usableMemory), asm.NotEqual, next)
	l.branch(asm.Memory(asm.RSI, rowStart+4), number(0), asm.NotEqual, next)
	// An end past four gigabytes becomes the highest address.
	l.long(asm.MOV, end, asm.Memory(asm.RSI, rowStart))
	l.long(asm.ADD, end, asm.Memory(asm.RSI, rowLength))
	l.long(asm.MOV, asm.RAX, asm.Memory(asm.RSI, rowLength+4))
	l.long(asm.ADC, asm.RAX, number(0))
	l.long(asm.NEG, asm.RAX)
	l.long(asm.SBB, asm.RAX, asm.RAX)
	l.long(asm.OR, end, asm.RAX)
	l.long(asm.MOV, start, asm.Memory(asm.RSI, rowStart))
	limit(start, asm.AboveOrEqual, loadAddress)
	limit(end, asm.BelowOrEqual, l.end)
	l.long(asm.SUB, end, start)
	l.JumpIf(asm.Below, next)
	l.long(asm.ADD, covered, end)
	l.Bind(next)
	l.long(asm.ADD, asm.RSI, number(rowSize))
	l.Jump(row)
	l.Bind(done)
	l.branch(covered, number(l.end-loadAddress), asm.Below, lacking)
}

// enterImage clears what follows the loaded bytes, and runs them. It needs no stack.
func (l *loader) enterImage() {
	l.long(asm.MOV, asm.RDI, number(loadAddress+l.loaded))
	l.long(asm.MOV, asm.RCX, number(l.end-loadAddress-l.loaded))
	l.long(asm.XOR, asm.RAX, asm.RAX)
	l.repeat(asm.STOS)
	l.long(asm.MOV, asm.RBX, number(loadAddress))
	l.long(asm.MOV, asm.RAX, number(l.entry))
	l.long(asm.JMP, asm.RAX)
}

// repeat runs a string instruction on ECX bytes.
func (l *loader) repeat(op asm.Op) {
	l.Do(asm.REP)
	l.Emit(op, asm.Byte)
}

// The selectors of the loaders' GDT. Each segment starts at zero.
const (
	code32 = 8 * (iota + 1)
	data32
	code16
	data16
	segmentsSize
)

func (l *loader) segments() {
	l.Bytes(encode([segmentsSize / 8]uint64{
		code32 / 8: 0x00CF_9B00_0000_FFFF,
		data32 / 8: 0x00CF_9300_0000_FFFF,
		code16 / 8: 0x0000_9B00_0000_FFFF,
		data16 / 8: 0x0000_9300_0000_FFFF,
	})...)
}

// loadSegments puts the selector in a register into the data and stack segments.
func (l *loader) loadSegments(from asm.Register) {
	for _, segment := range []asm.Register{asm.DS, asm.ES, asm.SS} {
		l.long(asm.MOVSEG, segment, from)
	}
}

// finish returns the code, to run at address. It refers only to its own labels.
func (l *loader) finish(address uint32) []byte {
	object := l.Finish(&ir.Symbol{})
	for _, r := range object.Relocs {
		binary.LittleEndian.PutUint32(object.Bytes[r.Offset:], address+uint32(r.Addend))
	}
	return object.Bytes
}
