package abi

import "github.com/redline/redline/korlib/magic"

// Code is the address of managed code. The kernel can run it only by upcall.
type Code uintptr

// ProgramInfo is what the compiler tells the kernel about the managed program.
type ProgramInfo struct {
	// StaticRoots are the static fields that hold references. Their offsets are addresses.
	StaticRoots []ReferenceRun
	// ThreadRoots are the thread statics that do, from the thread pointer.
	ThreadRoots []ReferenceRun
	// ThreadStaticsSize bytes of thread statics, zero at first, start at
	// ThreadStaticsOffset from each thread pointer.
	ThreadStaticsSize uintptr

	Types      []*Type   // by ID
	Entry      *Assembly // the one with Main
	Properties []Property

	// Offsets of fields that the unwinder reads and writes.
	ExceptionTraceOffset uintptr // Exception._stackTrace
	WrappedObjectOffset  uintptr // RuntimeWrappedException._wrappedException
}

// ThreadStaticsOffset leaves room for the kernel's Thread before the thread statics.
const ThreadStaticsOffset = 1024

// A Property is one of runtimeconfig.json's configProperties.
type Property struct {
	Name, Value string
}

// Program is filled in by the compiler.
//
//redline:linked
var Program ProgramInfo

// Literals are the string literals of the program.
//
//redline:linked
var Literals []Object

// A ClassInit is the state of one type's static constructor. The compiler
// fills in Type and Constructor, and makes Failure a root.
type ClassInit struct {
	State       uint32 // zero until it starts
	Owner       magic.Address
	Failure     Object
	Type        *Type
	Constructor Code
}

// ClassInitDone is the State of a class whose constructor has returned.
const ClassInitDone = 1
