package unwind

import (
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
)

// This file is --trace-throws. When that is off, each step costs a branch that is never taken.

//redline:inline
func logFrame(frame StackFrame) {
	if abi.Settings.TraceThrows {
		printFrame(frame.IP, frame.BP)
	}
}

//redline:inline
func logClause(clause *ehtable.ExceptionHandlingClause) {
	if abi.Settings.TraceThrows {
		printVisit(clause)
	}
}

//redline:cold
func logBranch(frame StackFrame) {
	if abi.Settings.TraceThrows {
		report.Text("  compiled to a branch: ")
		printClause(frame.Unvisited())
		report.Text(" in ")
		printMethod(frame)
		report.Text("\n")
	}
}

//redline:cold
func printThrow(exception abi.Object, join abi.TraceJoin) {
	if join != abi.Continued {
		report.Text("re")
	}
	report.Text("throw ")
	printType(abi.TypeOf(exception))
	report.Text("\n")
}

//redline:cold
func printFrame(ip uintptr, bp magic.Address) {
	report.Text("  pass 1: StackFrame IP=")
	report.Hex(uint64(ip))
	report.Text(" BP=")
	report.Hex(uint64(bp))
	report.Text(" ")
	printMethod(frameAt(ip, bp))
	report.Text("\n")
}

//redline:cold
func printVisit(clause *ehtable.ExceptionHandlingClause) {
	report.Text("            ")
	printClause(clause)
	report.Text("\n")
}

//redline:cold
func printLanding(clause *ehtable.ExceptionHandlingClause) {
	report.Text("  pass 2: ")
	printClause(clause)
	report.Text(" marked visited; landing at ")
	report.Hex(uint64(clause.Handler.Begin))
	report.Text(" in ")
	printMethod(stoppedAt(magic.Address(clause.Handler.Begin), 0))
	report.Text("\n")
}

func printClause(clause *ehtable.ExceptionHandlingClause) {
	report.Text(clause.Kind.String())
	if clause.Class != 0 {
		report.Text(" ")
		printType(magic.At[abi.Type](magic.Address(clause.Class)))
	}
}

func printType(t *abi.Type) {
	info := t.Info
	if info.Definition != nil {
		info = info.Definition.Info
	}
	if info.Namespace != "" {
		report.Text(info.Namespace)
		report.Text(".")
	}
	report.Text(info.Name)
}
