package unwind

import (
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
)

// This file prints the stack for fatal reports, with no help from the heap or managed code.

const (
	longestCycle = 64   // frames, in a recursion that is folded
	leastRepeats = 4    // of such a cycle
	mostPrinted  = 1000 // frames, in case a deep recursion has no cycle
	foldRule     = "--------------------------------\n"
)

// PrintCurrentFrames prints the frames of the calling thread.
func PrintCurrentFrames() {
	link := callerOf(magic.FramePointer())
	PrintFrames(magic.Address(link.IP-1), link.BP)
}

// PrintFrames prints the frames of code that stopped at the instruction at
// address, with a recursion folded as .NET folds it. The runtime's own frames
// are shown only at the top, where they tell what failed. It stops early at a
// frame pointer that makes no sense.
func PrintFrames(address, bp magic.Address) {
	out := framePrinter{showsHidden: true}
	frame := stoppedAt(address, bp)
	for printed := 0; frame.IP != 0; {
		if printed >= mostPrinted {
			out.printRest(frame)
			return
		}
		length, repeats := cycleAt(frame)
		out.showsLines = repeats == 1
		if repeats > 1 {
			report.Text("Repeated ")
			report.Decimal(uint64(repeats))
			report.Text(" times:\n" + foldRule)
		}
		for range length {
			out.print(frame)
			frame = checkedCaller(frame)
		}
		if repeats > 1 {
			report.Text(foldRule)
		}
		for range length * (repeats - 1) {
			frame = checkedCaller(frame)
		}
		printed += length
	}
}

// checkedCaller is Caller for a stack that may be damaged. Past the end, IP is zero.
func checkedCaller(frame StackFrame) StackFrame {
	if frame.BP < abi.NullGuardSize || frame.BP%8 != 0 {
		return StackFrame{}
	}
	caller := frame.Caller()
	if caller.BP == 0 {
		return StackFrame{}
	}
	if !isPlausible(frame.BP, caller.BP) {
		caller.BP = 0
	}
	return caller
}

// cycleAt finds the recursion that covers the most frames from first on. If there is none, it returns 1, 1.
func cycleAt(first StackFrame) (length, repeats int) {
	length, repeats = 1, 1
	second := first
	for candidate := 1; candidate <= longestCycle; candidate++ {
		if second = checkedCaller(second); second.IP == 0 {
			break
		}
		if repeats > 1 && candidate%length == 0 && candidate < length*repeats {
			continue // the same recursion, a few turns at a time
		}
		covered := candidate
		for a, b := first, second; b.IP != 0 && sameFunctions(a, b); covered++ {
			a, b = checkedCaller(a), checkedCaller(b)
		}
		if turns := covered / candidate; turns >= leastRepeats && turns*candidate > length*repeats {
			length, repeats = candidate, turns
		}
	}
	return length, repeats
}

// sameFunctions reports whether two frames print alike, but for their lines.
func sameFunctions(a, b StackFrame) bool {
	if a.IP == b.IP {
		return true
	}
	first, second := Table.PlaceAt(a.IP), Table.PlaceAt(b.IP)
	for first != ehtable.NoPlace && Table.Places[first].Function == Table.Places[second].Function {
		first, second = Table.Places[first].Caller, Table.Places[second].Caller
	}
	return first == second && a.MethodBoundary() == b.MethodBoundary()
}

type framePrinter struct {
	showsHidden bool // until a frame of the program's own
	showsLines  bool
}

// print prints the source frames that inlining merged into frame, one to a line.
func (p *framePrinter) print(frame StackFrame) {
	id := Table.PlaceAt(frame.IP)
	if id == ehtable.NoPlace && p.showsHidden {
		report.Text("   at ")
		printMethod(frame)
		report.Text("\n")
	}
	for ; id != ehtable.NoPlace; id = Table.Places[id].Caller {
		place := &Table.Places[id]
		function := &Table.Functions[place.Function]
		if function.Hidden && !p.showsHidden {
			continue
		}
		p.showsHidden = function.Hidden
		report.Text("   at ")
		printFunction(function)
		if p.showsLines && place.Line != 0 {
			report.Text(" in ")
			report.Text(Table.Text(function.File))
			report.Text(":line ")
			report.Decimal(uint64(place.Line))
		}
		report.Text("\n")
	}
}

func (p *framePrinter) printRest(frame StackFrame) {
	count := uint64(0)
	for ; frame.IP != 0; frame = checkedCaller(frame) {
		count++
	}
	report.Text("   ... and ")
	report.Decimal(count)
	report.Text(" more frames\n")
}

// printMethod names the compiled method of a frame.
func printMethod(frame StackFrame) {
	if method := frame.MethodBoundary(); method != nil {
		printFunction(&Table.Functions[method.Name])
	} else {
		report.Hex(uint64(frame.IP))
	}
}

func printFunction(function *ehtable.Function) {
	if function.Type != 0 {
		report.Text(Table.Text(function.Type))
		report.Text(".")
	}
	report.Text(Table.Text(function.Name))
	report.Text(Table.Text(function.Parameters))
}
