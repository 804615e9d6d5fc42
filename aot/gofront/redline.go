package gofront

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

const (
	upcallFunction = "magic.Upcall"
	upcallPackage  = "upcall"
)

// checkRedLine enforces that the kernel enters managed code only by upcall.
//
// Managed code is a number, and magic.Upcall is the one function that runs a
// number. So it is enough that only package upcall uses that, and that every
// function value comes from a Go function: memory that holds one is never seen
// as raw memory, and nothing from outside Go supplies one.
func (k *Kernel) checkRedLine(report *report) {
	search := newTypeSearch(func(t types.Type) string {
		if _, ok := t.(*types.Signature); ok {
			return "function value"
		}
		return ""
	})
	refuse := func(pos token.Pos, t types.Type, action string) {
		if search.in(t) != "" {
			report.add(pos, "%s %s could forge a function value", action, typeName(t))
		}
	}

	for _, p := range k.packages {
		for variable, pragmas := range p.variables {
			if pragmas.has(linked) {
				refuse(variable.Pos(), variable.Type(), "linking")
			}
		}
	}
	for _, f := range k.functions {
		if f.pragmas.has(stub) {
			refuse(f.ssa.Pos(), f.ssa.Signature.Results(), "a stub that returns")
		}
		for user, used := range functionsUsed(f.ssa) {
			switch name := baseName(used); {
			case name == upcallFunction && (packageOf(f.ssa).Name() != upcallPackage || !calls(user, used)):
				report.add(positionOf(user), "%s may only be called, and only by package %s", upcallFunction, upcallPackage)
			case name == "magic.At", name == "magic.AddressOf":
				refuse(positionOf(user), used.TypeArgs()[0], "raw access to")
			}
		}
		if baseName(f.ssa) == "magic.AddressOf" {
			continue // reported where it is used
		}
		for instruction := range instructions(f.ssa) {
			// Conversions between pointers with the same layout are ChangeTypes.
			if conversion, ok := instruction.(*ssa.Convert); ok {
				refuse(positionOf(conversion), conversion.Type(), "an unsafe conversion to")
				refuse(positionOf(conversion), conversion.X.Type(), "an unsafe conversion from")
			}
		}
	}
}

// calls reports whether an instruction uses f only by calling it.
func calls(instruction ssa.Instruction, f *ssa.Function) bool {
	call, ok := instruction.(*ssa.Call)
	if !ok {
		return false
	}
	for _, argument := range call.Call.Args {
		if argument == f {
			return false
		}
	}
	return true
}
