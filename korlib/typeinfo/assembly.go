package typeinfo

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// EntryAssembly returns the assembly that holds Main.
func EntryAssembly() *abi.Assembly { return abi.Program.Entry }

// AssemblyName returns a's display name.
func AssemblyName(a *abi.Assembly) string { return a.FullName }

// ResourceCount returns how many files a embeds.
func ResourceCount(a *abi.Assembly) int32 { return int32(len(a.Resources)) }

// Resource returns one of the files that a embeds.
func Resource(a *abi.Assembly, index int32) abi.Resource { return a.Resources[index] }

// IsFramework reports whether a is part of the shared framework.
func IsFramework(a *abi.Assembly) bool { return a.IsFramework }

// AssemblyRecord returns what reflection knows of a's types.
func AssemblyRecord(a *abi.Assembly) magic.Address { return a.Record }

// AssemblyAttributes returns the record of a's custom attributes, or zero.
func AssemblyAttributes(a *abi.Assembly) magic.Address { return a.CustomAttributes }
