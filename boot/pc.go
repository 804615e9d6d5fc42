package boot

import (
	"unsafe"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/aot/x86/stubs"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

const (
	secondaryName = "boot.Secondary"
	stackName     = "boot.stack"
	tablesName    = "boot.pageTables"
	segmentsName  = "boot.segments"

	stackSize = 64 << 10
	// The page tables are a root, a table of gigabytes, and a directory for each of the first four.
	gigabytes = 4

	// The boot GDT has a 32-bit code segment after the kernel's two, and then its own limit and address.
	code32Selector   = 0x18
	code32Descriptor = 0x00CF_9B00_0000_FFFF
	segmentsPointer  = 32
)

// PC returns what makes an image a kernel for Multiboot and PVH loaders. Both
// enter it in 32-bit protected mode, with their information at EBX.
func PC() link.Platform {
	const physicalEntryNote = 18
	return platform(map[string]definer{
		entryName:       code(pcEntry),
		secondaryName:   code(secondaryEntry),
		stackName:       zeroed(stackSize),
		tablesName:      zeroed((2 + gigabytes) * abi.PageSize),
		segmentsName:    segments,
		"screen.font":   font,
		"machine.image": describeImage,
	}, link.Note{Name: "Xen", Type: physicalEntryNote, Symbol: entryName})
}

func pcEntry(w *stubs.Writer) {
	w.Mode32 = true
	start := w.NewLabel()
	w.Jump(start)
	multibootHeader(w, start)
	w.Bind(start)
	w.Do(asm.CLI, asm.CLD)
	w.Emit(asm.MOV, asm.Long, asm.RSP, address(w, stackName, stackSize))
	w.Emit(asm.MOV, asm.Long, asm.RDI, asm.RBX)
	checkProcessor(w, []feature{
		{"APIC", basicLeaf, asm.RDX, 9},
		{"NX", extendedLeaf, asm.RDX, 20},
		{"long-mode", extendedLeaf, asm.RDX, 29},
	}, func() { printSerial(w) }, func() {
		w.Set(asm.RDX, abi.ExitPort)
		w.Set(asm.RAX, abi.ExitFailure>>1) // QEMU doubles it and adds one
		w.Emit(asm.OUT, asm.Byte)
		w.Halt()
	})
	fillPageTables(w)
	enterLongMode(w)
	// The upper halves of registers are undefined after the switch.
	w.Emit(asm.MOV, asm.Long, asm.RSP, asm.RSP)
	w.Emit(asm.MOV, asm.Long, asm.RDI, asm.RDI)
	callKernel(w)
}

// multibootHeader gives addresses, so that a loader need not understand a 64-bit ELF file.
func multibootHeader(w *stubs.Writer, entry asm.Label) {
	const magic, wantMemoryMap, hasAddresses = 0x1BAD_B002, 1 << 1, 1 << 16
	const flags = wantMemoryMap | hasAddresses
	w.Align(4)
	header := w.Here()
	for _, word := range []asm.Operand{
		asm.Immediate(magic), asm.Immediate(flags), asm.Immediate(-(magic + flags)),
		header.Address(), address(w, link.ImageStart, 0),
		address(w, link.Data.EndName(), 0), address(w, link.Zeroed.EndName(), 0), entry.Address(),
	} {
		w.Data(asm.Long, word)
	}
}

// printSerial writes the ECX bytes at ESI.
func printSerial(w *stubs.Writer) {
	const lineStatus, mayTransmit = 5, 0x20
	wait := w.Here()
	w.Set(asm.RDX, abi.SerialPort+lineStatus)
	w.Emit(asm.IN, asm.Byte)
	w.Emit(asm.TEST, asm.Byte, asm.RAX, asm.Immediate(mayTransmit))
	w.JumpIf(asm.Equal, wait)
	w.Set(asm.RDX, abi.SerialPort)
	w.Emit(asm.OUTS, asm.Byte)
	w.Emit(asm.DEC, asm.Long, asm.RCX)
	w.JumpIf(asm.NotEqual, wait)
}

// fillPageTables maps the first gigabytes at zero and at the direct map, until the kernel has tables of its own.
func fillPageTables(w *stubs.Writer) {
	const presentAndWritable, huge, entriesInTable = 3, 0x80, 512
	tables := w.Lookup(tablesName)
	point := func(table, index, to int32) {
		w.Emit(asm.MOV, asm.Long, asm.Global(tables, table*abi.PageSize+8*index), asm.Address(tables, int64(to)*abi.PageSize+presentAndWritable))
	}
	point(0, 0, 1)
	point(0, abi.DirectMap>>39%entriesInTable, 1)
	for i := range int32(gigabytes) {
		point(1, i, 2+i)
	}
	w.Emit(asm.MOV, asm.Long, asm.RSI, asm.Address(tables, 2*abi.PageSize))
	w.Set(asm.RAX, presentAndWritable|huge)
	next := w.Here()
	w.Emit(asm.MOV, asm.Long, asm.Memory(asm.RSI, 0), asm.RAX)
	w.Emit(asm.ADD, asm.Long, asm.RSI, asm.Immediate(8))
	w.Emit(asm.ADD, asm.Long, asm.RAX, asm.Immediate(abi.HugePageSize))
	w.JumpIf(asm.AboveOrEqual, next) // until the address wraps
}

// enterLongMode turns on paging, 64-bit code and AVX. It needs no stack.
func enterLongMode(w *stubs.Writer) {
	const (
		protection, monitorFPU, nativeErrors, writeProtect, paging = 1 << 0, 1 << 1, 1 << 5, 1 << 16, 1 << 31 // CR0
		wideAddresses, saveSSE, reportSSE, saveExtended            = 1 << 5, 1 << 9, 1 << 10, 1 << 18         // CR4
		efer, longMode, noExecute                                  = 0xC000_0080, 1 << 8, 1 << 11
		x87, sse, avx                                              = 1, 2, 4 // XCR0
	)
	w.Emit(asm.LGDT, asm.Long, asm.Global(w.Lookup(segmentsName), segmentsPointer))
	w.Set(asm.RAX, wideAddresses|saveSSE|reportSSE|saveExtended)
	w.Emit(asm.MOVTOCR, asm.Long, asm.CR4, asm.RAX)
	w.Emit(asm.MOV, asm.Long, asm.RAX, address(w, tablesName, 0))
	w.Emit(asm.MOVTOCR, asm.Long, asm.CR3, asm.RAX)
	w.Set(asm.RCX, efer)
	w.Do(asm.RDMSR)
	w.Emit(asm.OR, asm.Long, asm.RAX, asm.Immediate(longMode|noExecute))
	w.Do(asm.WRMSR)
	w.Set(asm.RAX, protection|monitorFPU|nativeErrors|writeProtect|paging)
	w.Emit(asm.MOVTOCR, asm.Long, asm.CR0, asm.RAX)
	long := w.NewLabel()
	w.FarJump(abi.CodeSelector, long.Address())

	w.Bind(long)
	w.Mode32 = false
	loadDataSegments(w)
	w.Set(asm.RCX, 0)
	w.Set(asm.RDX, 0)
	w.Set(asm.RAX, x87|sse|avx)
	w.Do(asm.XSETBV)
	const roundToNearestAndMaskAll = 0x1F80
	control, done := w.NewLabel(), w.NewLabel()
	w.Emit(asm.LDMXCSR, asm.Long, control.Relative())
	w.Jump(done)
	w.Bind(control)
	w.Data(asm.Long, asm.Immediate(roundToNearestAndMaskAll))
	w.Bind(done)
}

func loadDataSegments(w *stubs.Writer) {
	w.Set(asm.RAX, abi.DataSelector)
	for _, segment := range []asm.Register{asm.DS, asm.ES, asm.SS} {
		w.Emit(asm.MOVSEG, asm.Long, segment, asm.RAX)
	}
}

// secondaryEntry is where the trampoline brings each further processor.
func secondaryEntry(w *stubs.Writer) {
	w.Mode32 = true
	loadDataSegments(w)
	enterLongMode(w)
	var launch abi.Launch
	field := func(offset uintptr) asm.Operand { return asm.Global(w.Lookup("machine.launch"), int32(offset)) }
	w.Move(asm.RAX, field(unsafe.Offsetof(launch.PageTables)))
	w.Emit(asm.MOVTOCR, asm.Quad, asm.CR3, asm.RAX)
	w.Move(asm.RSP, field(unsafe.Offsetof(launch.Stack)))
	w.Move(asm.ThreadPointer, field(unsafe.Offsetof(launch.Thread)))
	w.CallOutermost(field(unsafe.Offsetof(launch.Entry)))
}

func segments(_ *stubs.Writer, symbol *ir.Symbol) *link.Object {
	o := link.NewData(symbol, link.ReadOnly, segmentsPointer+8, 8)
	o.Put64(abi.CodeSelector, abi.CodeDescriptor)
	o.Put64(abi.DataSelector, abi.DataDescriptor)
	o.Put64(code32Selector, code32Descriptor)
	o.Put32(segmentsPointer, segmentsPointer-1)
	o.PutAddress(segmentsPointer+2, link.Absolute32, symbol, 0)
	return o
}

// trampoline is real-mode code, which the assembler does not write. It runs from the start of any page.
const trampoline = "" +
	"\x66\x2E\x0F\x01\x16\x17\x00" + // lgdt cs:[0x17]
	"\x0F\x20\xC0" + // mov eax, cr0
	"\x0C\x01" + // or al, 1
	"\x0F\x22\xC0" + // mov cr0, eax
	"\x66\xEA....\x18\x00" + // jmp code32Selector:secondaryEntry
	"\x1F\x00...." // 0x17: the limit and address of the boot GDT

// describeImage defines the kernel's abi.PCImage.
func describeImage(w *stubs.Writer, symbol *ir.Symbol) *link.Object {
	const entryField, segmentsField = 0x11, 0x19
	var image abi.PCImage
	o := link.NewData(symbol, link.ReadOnly, int(unsafe.Sizeof(image)), 8)
	o.PutAddress(unsafe.Offsetof(image.Start), link.Absolute64, w.Lookup(link.ImageStart), 0)
	o.PutAddress(unsafe.Offsetof(image.ReadOnly), link.Absolute64, w.Lookup(link.ReadOnly.StartName()), 0)
	o.PutAddress(unsafe.Offsetof(image.Data), link.Absolute64, w.Lookup(link.Data.StartName()), 0)
	o.PutAddress(unsafe.Offsetof(image.End), link.Absolute64, w.Lookup(link.Zeroed.EndName()), 0)
	start := uintptr(o.Size)
	o.PutString(unsafe.Offsetof(image.Trampoline), trampoline)
	o.PutAddress(start+entryField, link.Absolute32, w.Lookup(secondaryName), 0)
	o.PutAddress(start+segmentsField, link.Absolute32, w.Lookup(segmentsName), 0)
	return o
}
