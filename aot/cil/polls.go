package cil

import (
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/ir"
)

// A program that can abort a thread, and no other, polls for that: in every
// loop, after every handler, and on entry to its own methods, which may recurse
// without end. The runtime's C# has no polls, as it keeps the kernel's invariants.
//
// An abort is deferred while a handler or filter runs, and so in all that they
// call. Entering one sets a flag of the thread. Leaving for ordinary code puts
// back what the method found, which also mends the flag after a handler has thrown.

// Kernel functions on that flag.
const (
	abortDeferred    = "sys.AbortDeferred"
	setAbortDeferred = "sys.SetAbortDeferred"
)

// AbortImport is the entry point that requests an abort. A program that reaches it needs Frontend.Polls.
const AbortImport = "ThreadNative_Abort"

// pollOnEntry starts a method.
func (im *importer) pollOnEntry() {
	if !im.Polls || im.depth > 0 {
		return
	}
	if len(im.clauses) > 0 {
		im.deferredOnEntry = im.Call(im.kernel(abortDeferred))[0]
	}
	if !im.assembly.IsFramework {
		im.poll()
	}
}

// pollInBlock starts a block.
func (im *importer) pollInBlock(b *Block) {
	switch {
	case !im.Polls || im.depth > 0:
	case b.Flags&(HandlerBegin|FilterBegin) != 0:
		im.Call(im.kernel(setAbortDeferred), im.Func.Const(ir.I32, 1))
	case b.Handler != nil:
	case len(im.clauses) > 0 && b.LeftFor:
		im.Call(im.kernel(setAbortDeferred), im.deferredOnEntry)
		im.poll()
	case b.InLoop && b.Entries > 1:
		im.poll()
	}
}

func (im *importer) poll() {
	if im.assembly != im.Runtime {
		im.helper(symbols.PollAbort)
	}
}
