package media

import (
	"debug/pe"
	"encoding/binary"
	"slices"
	"unicode/utf16"

	"github.com/redline/redline/aot/x86/asm"
)

// Offsets in the system table, and in the tables of functions that it points to.
const (
	consoleField, servicesField, tableCountField, tablesField = 64, 96, 104, 112

	outputString = 8

	allocatePages, getMemoryMap, exitBootServices, stall, locateProtocol = 40, 56, 232, 248, 320
)

// The loader keeps these in registers that the firmware preserves.
const (
	imageHandle = asm.R12
	systemTable = asm.R13
	source      = asm.R14 // the payload
	workArea    = asm.R15 // below loadAddress: a page of code, then the memory map
)

const mapCapacity = 64 << 10

// The loader's frame. The first five words are for the arguments of calls.
const (
	fifthArgument = 32 + 8*iota
	answer
	mapSize
	mapKey
	descriptorSize
	descriptorVersion
	segmentsPointer // two words
	_
	frameSize
)

func local(offset int32) asm.Operand { return asm.Memory(asm.RSP, offset) }

// A uefiLoader is position-independent, since the firmware loads it anywhere.
type uefiLoader struct {
	loader
	payloadStart asm.Label
}

func (l *uefiLoader) quad(op asm.Op, operands ...asm.Argument) { l.Emit(op, asm.Quad, operands...) }

// newUEFILoader returns a page of code, which the payload must follow in memory.
func newUEFILoader(p *payload) []byte {
	l := &uefiLoader{loader: loader{payload: p}}
	l.payloadStart = l.NewLabel()
	noRoom, refused, handOver, handOverEnd := l.NewLabel(), l.NewLabel(), l.NewLabel(), l.NewLabel()
	saved := []asm.Register{asm.RBX, asm.RSI, asm.RDI, imageHandle, systemTable, source, workArea}
	for _, register := range saved {
		l.quad(asm.PUSH, register)
	}
	l.quad(asm.SUB, asm.RSP, number(frameSize))
	l.quad(asm.MOV, imageHandle, asm.RCX)
	l.quad(asm.MOV, systemTable, asm.RDX)

	l.findSource(noRoom)
	l.findRSDP()
	l.findScreen()
	l.allocate(pageSize+mapCapacity, loadAddress, noRoom)
	l.quad(asm.MOV, workArea, asm.RDI)
	l.quad(asm.LEA, asm.RSI, handOver.Relative())
	l.quad(asm.LEA, asm.RCX, handOverEnd.Relative())
	l.quad(asm.SUB, asm.RCX, asm.RSI)
	l.repeat(asm.MOVS)
	l.leaveFirmware(noRoom, refused)
	l.leaveLongMode()

	l.Bind(handOver)
	l.writeHandOver()
	l.Bind(handOverEnd)

	show := l.NewLabel()
	for _, f := range []failure{{noRoom, p.noRoom()}, {refused, "The firmware did not hand over the machine.\r\n"}} {
		text := l.NewLabel()
		l.Bind(f.label)
		l.quad(asm.LEA, asm.RDX, text.Relative())
		l.Jump(show)
		l.Align(2)
		l.Bind(text)
		l.Bytes(encode(utf16.Encode([]rune(f.message + "\x00")))...)
	}
	const readingTime, loadError = 10_000_000, -1<<63 | 1 // in microseconds
	l.Bind(show)
	l.quad(asm.MOV, asm.RCX, asm.Memory(systemTable, consoleField))
	l.quad(asm.CALL, asm.Memory(asm.RCX, outputString))
	l.long(asm.MOV, asm.RCX, number(readingTime))
	l.call(stall)
	l.quad(asm.MOV, asm.RAX, asm.Immediate(loadError))
	l.quad(asm.ADD, asm.RSP, number(frameSize))
	for _, register := range slices.Backward(saved) {
		l.quad(asm.POP, register)
	}
	l.Do(asm.RET)

	l.Align(pageSize)
	l.Bind(l.payloadStart)
	return l.finish(0)
}

// call runs a boot service, and sets the zero flag if it succeeds.
func (l *uefiLoader) call(service int32) {
	l.quad(asm.MOV, asm.RAX, asm.Memory(systemTable, servicesField))
	l.quad(asm.CALL, asm.Memory(asm.RAX, service))
	l.quad(asm.TEST, asm.RAX, asm.RAX)
}

// allocate leaves in RDI the address of size bytes that end below limit.
func (l *uefiLoader) allocate(size int, limit int64, failed asm.Label) {
	const belowAddress, loaderCode = 1, 1
	l.quad(asm.MOV, asm.RAX, asm.Immediate(limit-1))
	l.quad(asm.MOV, local(answer), asm.RAX)
	l.long(asm.MOV, asm.RCX, number(belowAddress))
	l.long(asm.MOV, asm.RDX, number(loaderCode))
	l.long(asm.MOV, asm.R8, number(roundUp(size, pageSize)/pageSize))
	l.quad(asm.LEA, asm.R9, local(answer))
	l.call(allocatePages)
	l.JumpIf(asm.NotEqual, failed)
	l.quad(asm.MOV, asm.RDI, local(answer))
}

// findSource points source at the payload, or at a copy that 32-bit code can reach.
func (l *uefiLoader) findSource(failed asm.Label) {
	reachable := l.NewLabel()
	l.quad(asm.LEA, source, l.payloadStart.Relative())
	l.quad(asm.LEA, asm.RAX, asm.Memory(source, int32(l.loaded)))
	l.quad(asm.SHR, asm.RAX, number(32))
	l.JumpIf(asm.Equal, reachable)
	l.allocate(int(l.loaded), 1<<32, failed)
	l.quad(asm.MOV, asm.RSI, source)
	l.quad(asm.MOV, source, asm.RDI)
	l.long(asm.MOV, asm.RCX, number(l.loaded))
	l.repeat(asm.MOVS)
	l.Bind(reachable)
}

// findRSDP looks for ACPI's root among the configuration tables: a GUID and an address each.
func (l *uefiLoader) findRSDP() {
	const entrySize, addressField = 24, 16
	done := l.NewLabel()
	l.quad(asm.MOV, asm.RCX, asm.Memory(systemTable, tableCountField))
	l.quad(asm.MOV, asm.RSI, asm.Memory(systemTable, tablesField))
	l.quad(asm.SUB, asm.RSI, number(entrySize))
	next := l.Here()
	l.quad(asm.ADD, asm.RSI, number(entrySize))
	l.quad(asm.SUB, asm.RCX, number(1))
	l.JumpIf(asm.Below, done)
	for i, word := range [...]uint32{0x8868_E871, 0x11D3_E4F1, 0x8000_22BC, 0x8188_3CC7} {
		l.branch(asm.Memory(asm.RSI, 4*int32(i)), number(word), asm.NotEqual, next)
	}
	l.quad(asm.MOV, asm.RAX, asm.Memory(asm.RSI, addressField))
	l.quad(asm.MOV, asm.Memory(source, rsdpField), asm.RAX)
	l.Bind(done)
}

// findScreen copies the current mode of the graphics output protocol, if there is one.
func (l *uefiLoader) findScreen() {
	const modeField, informationField, addressField = 24, 8, 24
	const widthField, heightField, formatField, strideField = 4, 8, 12, 32
	protocol, start, done := l.NewLabel(), l.NewLabel(), l.NewLabel()
	l.Jump(start)
	l.Align(8)
	l.Bind(protocol)
	l.Bytes(encode([...]uint32{0x9042_A9DE, 0x4A38_23DC, 0xDE7A_FB96, 0x6A51_80D0})...)
	l.Bind(start)
	l.long(asm.MOV, asm.Memory(source, flagsField), number(uint32(hasScreen)))
	l.quad(asm.LEA, asm.RCX, protocol.Relative())
	l.long(asm.XOR, asm.RDX, asm.RDX)
	l.quad(asm.LEA, asm.R8, local(answer))
	l.call(locateProtocol)
	l.JumpIf(asm.NotEqual, done)

	l.quad(asm.MOV, asm.RSI, local(answer))
	l.quad(asm.MOV, asm.RSI, asm.Memory(asm.RSI, modeField))
	l.quad(asm.MOV, asm.RAX, asm.Memory(asm.RSI, addressField))
	l.quad(asm.MOV, asm.Memory(source, screenField), asm.RAX)
	l.quad(asm.MOV, asm.RSI, asm.Memory(asm.RSI, informationField))
	for i, field := range []int32{widthField, heightField, strideField, formatField} {
		l.long(asm.MOV, asm.RAX, asm.Memory(asm.RSI, field))
		l.long(asm.MOV, asm.Memory(source, screenField+8+4*int32(i)), asm.RAX)
	}
	l.Bind(done)
}

// leaveFirmware ends the boot services. That fails if the map changed since it was read, so it tries again.
func (l *uefiLoader) leaveFirmware(noRoom, refused asm.Label) {
	const attemptsLeft, attempts = asm.RBX, 8
	l.long(asm.MOV, attemptsLeft, number(attempts))
	again := l.Here()
	l.long(asm.SUB, attemptsLeft, number(1))
	l.JumpIf(asm.Below, refused)
	l.quad(asm.MOV, local(mapSize), number(mapCapacity))
	l.quad(asm.LEA, asm.RAX, local(descriptorVersion))
	l.quad(asm.MOV, local(fifthArgument), asm.RAX)
	l.quad(asm.LEA, asm.RCX, local(mapSize))
	l.quad(asm.LEA, asm.RDX, asm.Memory(workArea, pageSize))
	l.quad(asm.LEA, asm.R8, local(mapKey))
	l.quad(asm.LEA, asm.R9, local(descriptorSize))
	l.call(getMemoryMap)
	l.JumpIf(asm.NotEqual, refused)

	l.convertMap()
	l.quad(asm.MOV, asm.RSI, asm.Memory(source, mapField))
	l.checkRoom(noRoom)

	l.quad(asm.MOV, asm.RCX, imageHandle)
	l.quad(asm.MOV, asm.RDX, local(mapKey))
	l.call(exitBootServices)
	l.JumpIf(asm.NotEqual, again)
}

// convertMap rewrites the firmware's descriptors, in place, as rows that end at
// RDI. It keeps the memory that is free once the firmware is gone, and joins neighbours.
func (l *uefiLoader) convertMap() {
	const (
		kindField, startField, pagesField = 0, 8, 24
		// The loader's code and data, the boot services', and conventional memory.
		freeKinds = 1<<1 | 1<<2 | 1<<3 | 1<<4 | 1<<7

		descriptor, last, row, start, length, previousEnd = asm.RSI, asm.R8, asm.RDI, asm.RAX, asm.RCX, asm.R9
	)
	next, joined := l.NewLabel(), l.NewLabel()
	l.quad(asm.LEA, descriptor, asm.Memory(workArea, pageSize))
	l.quad(asm.MOV, row, descriptor)
	l.quad(asm.MOV, last, descriptor)
	l.quad(asm.ADD, last, local(mapSize))
	l.quad(asm.MOV, previousEnd, number(-1))
	l.quad(asm.MOV, asm.Memory(source, mapField), row)
	l.long(asm.MOV, asm.Memory(source, mapCountField), number(0))

	each := l.Here()
	l.long(asm.MOV, asm.RAX, asm.Memory(descriptor, kindField))
	l.branch(asm.RAX, number(32), asm.AboveOrEqual, next)
	l.long(asm.MOV, asm.RCX, number(freeKinds))
	l.long(asm.BT, asm.RCX, asm.RAX)
	l.JumpIf(asm.AboveOrEqual, next)
	l.quad(asm.MOV, start, asm.Memory(descriptor, startField))
	l.quad(asm.IMUL, length, asm.Memory(descriptor, pagesField), number(pageSize))
	l.quad(asm.CMP, start, previousEnd)
	l.JumpIf(asm.Equal, joined)
	l.quad(asm.MOV, asm.Memory(row, rowStart), start)
	l.quad(asm.MOV, asm.Memory(row, rowLength), number(0))
	l.quad(asm.MOV, asm.Memory(row, rowKind), number(usableMemory))
	l.quad(asm.ADD, row, number(rowSize))
	l.long(asm.INC, asm.Memory(source, mapCountField))
	l.Bind(joined)
	l.quad(asm.ADD, asm.Memory(row, rowLength-rowSize), length)
	l.quad(asm.LEA, previousEnd, asm.Indexed(start, length, 1, 0))
	l.Bind(next)
	l.quad(asm.ADD, descriptor, local(descriptorSize))
	l.quad(asm.CMP, descriptor, last)
	l.JumpIf(asm.Below, each)
}

// leaveLongMode goes on in the work area, as 32-bit code, with the source in ESI.
func (l *uefiLoader) leaveLongMode() {
	const pagingForm = 1<<5 | 1<<12 // PAE and LA57, which cannot change yet. Some of CR4's other bits keep paging on.
	l.Do(asm.CLI)
	l.quad(asm.MOVFROMCR, asm.RAX, asm.CR4)
	l.long(asm.AND, asm.RAX, number(pagingForm))
	l.quad(asm.MOVTOCR, asm.CR4, asm.RAX)
	l.Emit(asm.MOV, asm.Word, local(segmentsPointer), number(segmentsSize-1))
	l.quad(asm.MOV, local(segmentsPointer+2), workArea)
	l.long(asm.LGDT, local(segmentsPointer))
	l.quad(asm.MOV, asm.RSI, source)
	l.quad(asm.LEA, asm.RAX, asm.Memory(workArea, segmentsSize))
	l.quad(asm.PUSH, number(code32))
	l.quad(asm.PUSH, asm.RAX)
	l.quad(asm.RETF)
}

// writeHandOver writes what runs in the work area. The image may go where the
// firmware's page tables and this application lie, so it is copied only here.
func (l *uefiLoader) writeHandOver() {
	const protection, efer = 1, 0xC000_0080
	l.segments()
	l.Mode32 = true
	l.long(asm.MOV, asm.RAX, number(data32))
	l.loadSegments(asm.RAX)
	l.long(asm.MOV, asm.RAX, number(protection))
	l.long(asm.MOVTOCR, asm.CR0, asm.RAX)
	l.long(asm.MOV, asm.RCX, number(uint32(efer)))
	l.long(asm.XOR, asm.RAX, asm.RAX)
	l.long(asm.XOR, asm.RDX, asm.RDX)
	l.Do(asm.WRMSR)

	move := l.NewLabel()
	l.long(asm.MOV, asm.RDI, number(loadAddress))
	l.long(asm.MOV, asm.RCX, number(l.loaded))
	l.branch(asm.RSI, asm.RDI, asm.AboveOrEqual, move)
	l.long(asm.ADD, asm.RSI, number(l.loaded-1))
	l.long(asm.ADD, asm.RDI, number(l.loaded-1))
	l.Do(asm.STD)
	l.Bind(move)
	l.repeat(asm.MOVS)
	l.Do(asm.CLD)
	l.enterImage()
	l.Mode32 = false
}

// payloadOffset is where the application holds the payload: after a page of headers and one of code.
const payloadOffset = 2 * pageSize

// payloadSection names the payload among the application's sections.
const payloadSection = ".image"

// application returns the UEFI application, a PE file that is laid out as it is loaded.
func application(p *payload) []byte {
	const dosHeaderSize = 64
	size := roundUp(len(p.bytes), pageSize)
	section := func(name string, offset, size, length int, access uint32) pe.SectionHeader32 {
		s := pe.SectionHeader32{
			VirtualSize: uint32(length), VirtualAddress: uint32(offset), SizeOfRawData: uint32(size), PointerToRawData: uint32(offset),
			Characteristics: pe.IMAGE_SCN_MEM_READ | access,
		}
		copy(s.Name[:], name)
		return s
	}
	sections := []pe.SectionHeader32{
		section(".text", pageSize, pageSize, pageSize, pe.IMAGE_SCN_CNT_CODE|pe.IMAGE_SCN_MEM_EXECUTE),
		section(payloadSection, payloadOffset, size, len(p.bytes), pe.IMAGE_SCN_CNT_INITIALIZED_DATA|pe.IMAGE_SCN_MEM_WRITE),
	}
	optional := pe.OptionalHeader64{
		Magic: 0x20B, SizeOfCode: pageSize, SizeOfInitializedData: uint32(size), AddressOfEntryPoint: pageSize, BaseOfCode: pageSize,
		SectionAlignment: pageSize, FileAlignment: pageSize, SizeOfImage: uint32(payloadOffset + size), SizeOfHeaders: pageSize,
		Subsystem: pe.IMAGE_SUBSYSTEM_EFI_APPLICATION, NumberOfRvaAndSizes: 16,
	}
	header := pe.FileHeader{
		Machine: pe.IMAGE_FILE_MACHINE_AMD64, NumberOfSections: uint16(len(sections)), SizeOfOptionalHeader: uint16(binary.Size(optional)),
		Characteristics: pe.IMAGE_FILE_EXECUTABLE_IMAGE | pe.IMAGE_FILE_LARGE_ADDRESS_AWARE,
	}

	file := make([]byte, payloadOffset+size)
	copy(file, "MZ")
	copy(file[dosHeaderSize-4:], encode(uint32(dosHeaderSize), []byte("PE\x00\x00"), header, optional, sections))
	copy(file[pageSize:], newUEFILoader(p))
	copy(file[payloadOffset:], p.bytes)
	return file
}
