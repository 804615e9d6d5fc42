package boot

import (
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/aot/x86/stubs"
	"github.com/redline/redline/korlib/abi"
)

// Linux returns what makes an image a static Linux executable.
func Linux() link.Platform { return platform(map[string]definer{entryName: code(linuxEntry)}) }

func linuxEntry(w *stubs.Writer) {
	const sysWrite, sysExitGroup = 1, 231
	print := func() {
		w.Move(asm.RDX, asm.RCX)
		w.Set(asm.RDI, uint32(abi.Stderr))
		w.Set(asm.RAX, sysWrite)
		w.Do(asm.SYSCALL)
	}
	stop := func() {
		w.Set(asm.RDI, abi.ExitFailure)
		w.Set(asm.RAX, sysExitGroup)
		w.Do(asm.SYSCALL)
	}
	checkProcessor(w, []feature{{"OSXSAVE", basicLeaf, asm.RCX, 27}}, print, stop)
	w.Move(asm.RDI, asm.RSP)
	callKernel(w)
}
