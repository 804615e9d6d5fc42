package dwarf

import "github.com/redline/redline/aot/link"

// DWARF's numbers for registers.
const (
	framePointer, stackPointer, returnAddress = 6, 7, 16
)

// The instructions of call frame information. A frame's address is RSP before the call.
const (
	frameAdvanceLong, frameDefine            = 0x04, 0x0C
	frameAdvance, frameSavedAt, frameRestore = 0x40, 0x80, 0xC0 // these hold a number in their low bits
)

// commonFrameInformation starts .debug_frame with the state at every function's entry.
func commonFrameInformation() buffer {
	const isCommon, frameVersion, noAugmentation, codeUnit = -1, 1, 0, 1
	var common, section buffer
	common.uint32(isCommon)
	common.bytes(frameVersion, noAugmentation, codeUnit)
	common.signed(-addressSize)
	common.bytes(returnAddress, frameDefine, stackPointer, addressSize, frameSavedAt|returnAddress, 1)
	section.frameRecord(common)
	return section
}

func (b *buffer) frameRecord(contents buffer) {
	b.sized(append(contents, make([]byte, -(4+len(contents))&(addressSize-1))...))
}

// describeFrame says how to find the caller from each instruction. It leaves out
// the other saved registers, as no variable that a debugger knows of is in one.
func (b *buffer) describeFrame(object *link.Object, start uint64) {
	rules := [...][]byte{
		link.Unlinked: {frameDefine, stackPointer, addressSize, frameRestore | framePointer},
		link.Pushed:   {frameDefine, stackPointer, 2 * addressSize, frameSavedAt | framePointer, 2},
		link.Linked:   {frameDefine, framePointer, 2 * addressSize, frameSavedAt | framePointer, 2},
	}
	var record buffer
	record.uint32(0) // where the common information is
	record.uint64(start)
	record.uint64(uint64(object.Size))
	var last link.Instruction
	for _, instruction := range object.Instructions[:len(object.Instructions)-1] {
		if instruction.Link == last.Link {
			continue
		}
		if step := int(instruction.Offset - last.Offset); step < frameAdvance {
			record.bytes(frameAdvance | byte(step))
		} else {
			record.bytes(frameAdvanceLong)
			record.uint32(step)
		}
		record.bytes(rules[instruction.Link]...)
		last = instruction
	}
	b.frameRecord(record)
}
