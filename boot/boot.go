// Package boot is the code that runs before the kernel's Go: it checks the
// processor, and on a PC enters long mode. It also packs the ramdisk. It may import ir, aot/link, aot/x86 and
// korlib/abi. Start with Linux and PC.
package boot

import (
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/aot/x86/stubs"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// base is the address of every image.
const base = 2 << 20

const (
	entryName  = "boot.Entry"
	threadName = "boot.thread"
)

// A definer makes the object for a symbol.
type definer func(w *stubs.Writer, symbol *ir.Symbol) *link.Object

func code(write func(*stubs.Writer)) definer {
	return func(w *stubs.Writer, symbol *ir.Symbol) *link.Object {
		write(w)
		return w.Finish(symbol)
	}
}

func zeroed(size int) definer {
	return func(_ *stubs.Writer, symbol *ir.Symbol) *link.Object {
		return link.NewData(symbol, link.Zeroed, size, abi.PageSize)
	}
}

// platform adds what the targets share to one's own objects.
func platform(objects map[string]definer, notes ...link.Note) link.Platform {
	objects[threadName] = zeroed(abi.ThreadStaticsOffset)
	objects[ramdiskName] = func(_ *stubs.Writer, symbol *ir.Symbol) *link.Object { return ramdisk(symbol, nil) }
	define := func(name string, lookup func(string) *ir.Symbol) *link.Object {
		if define := objects[name]; define != nil {
			return define(&stubs.Writer{Lookup: lookup}, lookup(name))
		}
		return stubs.Define(name, lookup)
	}
	return link.Platform{Base: base, PhysicalBase: base, Entry: entryName, Notes: notes, Define: define}
}

func address(w *stubs.Writer, name string, offset int64) asm.Operand {
	return asm.Address(w.Lookup(name), offset)
}

// callKernel calls start.Main, whose argument is in RDI, on the current stack.
func callKernel(w *stubs.Writer) {
	w.Emit(asm.MOV, asm.Long, asm.ThreadPointer, address(w, threadName, 0))
	w.Emit(asm.MOV, asm.Long, asm.RAX, address(w, "start.Main", 0))
	w.CallOutermost(asm.RAX)
}
