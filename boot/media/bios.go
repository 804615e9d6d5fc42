package media

import "github.com/redline/redline/aot/x86/asm"

// Low memory, as the BIOS loader uses it.
const (
	mapAddress    = 0x1000
	mapLimit      = 0x5000
	bootAddress   = 0x7C00 // where a BIOS loads a boot sector or a CD's boot file; the stack lies below
	loaderAddress = 0x8000 // where the boot sector loads the loader
	bufferAddress = 0x1_0000

	bufferSize     = 32 << 10
	biosLoaderSize = 2048 // as much as every BIOS loads from a CD
)

// The BIOS's services.
const (
	videoService, diskService, systemService = 0x10, 0x13, 0x15

	writeCharacter = 0x0E00
	readSectors    = 0x4200
)

// A diskPacket asks the BIOS for sectors.
type diskPacket struct {
	Size, Count     uint16
	Offset, Segment uint16
	Sector          uint64
}

func newDiskPacket(address, count, sector int) []byte {
	return encode(diskPacket{Size: 16, Count: uint16(count), Segment: uint16(address >> 4), Sector: uint64(sector)})
}

// The assembler has no 16-bit mode. Instructions on bytes, short jumps and
// moves of segment and control registers are the same there as in 32-bit mode,
// and prefixes give the others their 32-bit meaning.
const wideOperands, wideAddresses = 0x66, 0x67

// wide emits an instruction with 32-bit operands, for 16-bit mode.
func (l *loader) wide(op asm.Op, operands ...asm.Argument) {
	l.Bytes(wideOperands)
	for _, operand := range operands {
		if operand.Operand().IsMemory() {
			l.Bytes(wideAddresses)
		}
	}
	l.long(op, operands...)
}

func (l *loader) wideFarJump(selector uint16, target asm.Operand) {
	l.Bytes(wideOperands)
	l.FarJump(selector, target)
}

// startRealMode zeroes the segments, which BIOSes leave in any state, and makes a stack.
func (l *loader) startRealMode() {
	l.Mode32 = true
	l.Do(asm.CLI, asm.CLD)
	next := l.NewLabel()
	l.wideFarJump(0, next.Address())
	l.Bind(next)
	l.wide(asm.XOR, asm.RAX, asm.RAX)
	l.loadSegments(asm.RAX)
	l.wide(asm.MOV, asm.RSP, number(bootAddress))
}

func at(label asm.Label) asm.Operand { return label.Address().From(asm.NoRegister) }

const unreadable = "The BIOS cannot read this program from its medium.\r\n"

// bootSector returns the code of a disk's first sector, which runs the loader in later ones.
func bootSector(loaderSector int) []byte {
	var l loader
	packet, message, failed, stop := l.NewLabel(), l.NewLabel(), l.NewLabel(), l.NewLabel()
	l.startRealMode()
	l.Do(asm.STI)
	l.wide(asm.PUSH, asm.RDX) // the drive
	l.wide(asm.MOV, asm.RSI, packet.Address())
	l.wide(asm.MOV, asm.RAX, number(readSectors))
	l.long(asm.INT, number(diskService))
	l.wide(asm.POP, asm.RDX)
	l.JumpIf(asm.Below, failed)
	l.wideFarJump(0, number(loaderAddress))

	l.Bind(failed)
	l.wide(asm.MOV, asm.RSI, message.Address())
	l.printAndStop(stop, l.wide, func() { l.long(asm.INT, number(videoService)) })
	l.Bind(stop)
	l.Do(asm.HLT)
	l.Jump(stop)

	l.Align(4)
	l.Bind(packet)
	l.Bytes(newDiskPacket(loaderAddress, biosLoaderSize/diskSector, loaderSector)...)
	l.Bind(message)
	l.Bytes([]byte(unreadable + "\x00")...)
	return l.finish(bootAddress)
}

// printAndStop shows the text at ESI and goes to stop. It emits 32-bit instructions through long.
func (l *loader) printAndStop(stop asm.Label, long func(asm.Op, ...asm.Argument), callVideo func()) {
	const greyOnFirstPage = 7
	next := l.Here()
	long(asm.MOV, asm.RAX, number(writeCharacter))
	long(asm.MOV, asm.RBX, number(greyOnFirstPage))
	l.Emit(asm.LODS, asm.Byte)
	l.Emit(asm.TEST, asm.Byte, asm.RAX, asm.RAX)
	l.JumpIf(asm.Equal, stop)
	callVideo()
	l.Jump(next)
}

// A biosLoader runs in protected mode, and returns to real mode for each service.
type biosLoader struct {
	loader
	gate, service, drive, packet, segmentsPointer asm.Label
	failures                                      []failure
}

// A failure is a place to jump to, to show a message and give up.
type failure struct {
	label   asm.Label
	message string
}

// newBIOSLoader returns the code, to run at address, that loads a payload from an offset on its medium.
func newBIOSLoader(p *payload, address uint32, offset, sectorSize int) []byte {
	l := &biosLoader{loader: loader{payload: p}}
	l.gate, l.service, l.drive, l.packet, l.segmentsPointer = l.NewLabel(), l.NewLabel(), l.NewLabel(), l.NewLabel(), l.NewLabel()
	l.startRealMode()
	l.enterProtectedMode()
	l.Emit(asm.MOV, asm.Byte, at(l.drive), asm.RDX)
	l.openAddressLine()
	l.readMap()
	l.long(asm.PUSH, asm.RDI)
	l.long(asm.MOV, asm.RSI, number(mapAddress))
	l.checkRoom(l.fail(p.noRoom()))
	l.readPayload(offset%sectorSize, sectorSize)

	l.long(asm.POP, asm.RAX)
	l.long(asm.SUB, asm.RAX, number(mapAddress))
	l.long(asm.XOR, asm.RDX, asm.RDX)
	l.long(asm.MOV, asm.RCX, number(rowSize))
	l.long(asm.DIV, asm.RCX)
	l.long(asm.MOV, asm.Memory(asm.NoRegister, loadAddress+mapCountField), asm.RAX)
	l.long(asm.MOV, asm.Memory(asm.NoRegister, loadAddress+mapField), number(mapAddress))
	l.enterImage()

	l.writeFailures()
	l.writeGate()

	l.Align(8)
	segments := l.Here()
	l.segments()
	l.Bind(l.packet)
	l.Bytes(newDiskPacket(bufferAddress, bufferSize/sectorSize, offset/sectorSize)...)
	l.Bind(l.segmentsPointer)
	l.Data(asm.Word, number(segmentsSize-1))
	l.Data(asm.Long, segments.Address())
	l.Bind(l.drive)
	l.Bytes(0)
	code := l.finish(address)
	return append(code, make([]byte, biosLoaderSize-len(code))...)
}

// fail returns a label that shows a message and stops.
func (l *biosLoader) fail(message string) asm.Label {
	l.failures = append(l.failures, failure{l.NewLabel(), message})
	return l.failures[len(l.failures)-1].label
}

func (l *biosLoader) writeFailures() {
	show, stop := l.NewLabel(), l.NewLabel()
	for _, f := range l.failures {
		// The call leaves the address of the message on the stack.
		l.Bind(f.label)
		l.CallLabel(show)
		l.Bytes([]byte(f.message + "\x00")...)
	}
	l.Bind(show)
	l.long(asm.POP, asm.RSI)
	l.printAndStop(stop, l.long, func() { l.call(videoService) })
	// Interrupts go on, so that Ctrl-Alt-Del works and a serial console drains.
	const keyboardService = 0x16
	l.Bind(stop)
	l.long(asm.XOR, asm.RAX, asm.RAX)
	l.call(keyboardService)
	l.Jump(stop)
}

// enterProtectedMode goes from real mode to 32-bit code. It changes only EBP and the flags.
func (l *biosLoader) enterProtectedMode() {
	l.wide(asm.LGDT, at(l.segmentsPointer))
	l.long(asm.MOVFROMCR, asm.RBP, asm.CR0)
	l.wide(asm.OR, asm.RBP, number(1))
	l.long(asm.MOVTOCR, asm.CR0, asm.RBP)
	protected := l.NewLabel()
	l.wideFarJump(code32, protected.Address())
	l.Bind(protected)
	l.long(asm.MOV, asm.RBP, number(data32))
	l.loadSegments(asm.RBP)
}

// call runs a service of the BIOS. All registers but EBP pass to it and back, and so do the flags.
func (l *biosLoader) call(service int) {
	l.Emit(asm.MOV, asm.Byte, at(l.service).Plus(1), number(service))
	l.CallLabel(l.gate)
}

func (l *biosLoader) writeGate() {
	narrow, real := l.NewLabel(), l.NewLabel()
	l.Bind(l.gate)
	l.FarJump(code16, narrow.Address())
	l.Bind(narrow)
	l.wide(asm.MOV, asm.RBP, number(data16))
	l.loadSegments(asm.RBP)
	l.long(asm.MOVFROMCR, asm.RBP, asm.CR0)
	l.wide(asm.AND, asm.RBP, number(^1))
	l.long(asm.MOVTOCR, asm.CR0, asm.RBP)
	l.wideFarJump(0, real.Address())
	l.Bind(real)
	l.wide(asm.XOR, asm.RBP, asm.RBP)
	l.loadSegments(asm.RBP)

	l.Do(asm.STI)
	l.Bind(l.service)
	l.long(asm.INT, number(0)) // call fills in the number
	l.Do(asm.CLI, asm.CLD)
	l.wide(asm.PUSHF)
	l.wide(asm.XOR, asm.RBP, asm.RBP)
	l.loadSegments(asm.RBP)
	l.wide(asm.MOVZXW, asm.RSP, asm.RSP)
	l.enterProtectedMode()
	l.Do(asm.POPF, asm.RET)
}

// openAddressLine turns on A20, without which every second megabyte is the one before it.
func (l *biosLoader) openAddressLine() {
	const enable, controlPort, lineBit, resetBit = 0x2401, 0x92, 2, 1
	open := l.NewLabel()
	jumpIfOpen := func() {
		low, high := asm.Memory(asm.NoRegister, bufferAddress), asm.Memory(asm.NoRegister, bufferAddress+1<<20)
		l.long(asm.MOV, asm.RAX, high)
		l.long(asm.NOT, asm.RAX)
		l.long(asm.MOV, low, asm.RAX)
		l.branch(high, asm.RAX, asm.NotEqual, open)
	}
	jumpIfOpen()
	l.long(asm.MOV, asm.RAX, number(enable))
	l.call(systemService)
	jumpIfOpen()
	l.long(asm.MOV, asm.RDX, number(controlPort))
	l.Emit(asm.IN, asm.Byte)
	l.long(asm.OR, asm.RAX, number(lineBit))
	l.long(asm.AND, asm.RAX, number(^resetBit))
	l.Emit(asm.OUT, asm.Byte)
	jumpIfOpen()
	l.Jump(l.fail("The BIOS cannot turn on address line 20.\r\n"))
	l.Bind(open)
}

// readMap stores the memory map from mapAddress up to EDI.
func (l *biosLoader) readMap() {
	const nextRow, signature = 0xE820, 0x534D_4150
	const continuation = asm.RBX
	done := l.NewLabel()
	l.long(asm.XOR, continuation, continuation)
	l.long(asm.MOV, asm.RDI, number(mapAddress))
	row := l.Here()
	l.long(asm.MOV, asm.RAX, number(nextRow))
	l.long(asm.MOV, asm.RCX, number(rowSize))
	l.long(asm.MOV, asm.RDX, number(signature))
	l.long(asm.PUSH, asm.RDI)
	l.call(systemService)
	l.long(asm.POP, asm.RDI)
	l.JumpIf(asm.Below, done)
	l.branch(asm.RAX, number(signature), asm.NotEqual, done)
	l.long(asm.ADD, asm.RDI, number(rowSize))
	l.branch(continuation, number(0), asm.Equal, done)
	l.branch(asm.RDI, number(mapLimit-rowSize), asm.Below, row)
	l.Bind(done)
}

// readPayload goes through a buffer, as the BIOS reaches only the first
// megabyte. The payload starts skip bytes into the first sector.
func (l *biosLoader) readPayload(skip, sectorSize int) {
	const sectorField = 8
	const from, to = asm.RSI, asm.RDI
	end := number(loadAddress + l.loaded)
	l.long(asm.MOV, to, number(loadAddress))
	l.long(asm.MOV, from, number(bufferAddress+skip))
	next := l.Here()
	l.long(asm.PUSH, from)
	l.long(asm.PUSH, to)
	l.long(asm.MOV, asm.RAX, number(readSectors))
	l.long(asm.MOVZXB, asm.RDX, at(l.drive))
	l.long(asm.MOV, asm.RSI, l.packet.Address())
	l.call(diskService)
	l.long(asm.POP, to)
	l.long(asm.POP, from)
	l.JumpIf(asm.Below, l.fail(unreadable))

	l.long(asm.MOV, asm.RCX, number(bufferAddress+bufferSize))
	l.long(asm.SUB, asm.RCX, from)
	l.long(asm.MOV, asm.RAX, end)
	l.long(asm.SUB, asm.RAX, to)
	l.long(asm.CMP, asm.RAX, asm.RCX)
	l.long(asm.CMOVcc.If(asm.Below), asm.RCX, asm.RAX)
	l.repeat(asm.MOVS)
	l.long(asm.ADD, at(l.packet).Plus(sectorField), number(bufferSize/sectorSize))
	l.long(asm.MOV, from, number(bufferAddress))
	l.branch(to, end, asm.Below, next)
}
