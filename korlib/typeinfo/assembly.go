package typeinfo

import "github.com/redline/redline/korlib/abi"

// EntryAssembly returns the assembly that holds Main.
func EntryAssembly() *abi.Assembly { return abi.Program.Entry }

// AssemblyName returns a's display name.
func AssemblyName(a *abi.Assembly) string { return a.FullName }

// ResourceCount returns how many files a embeds.
func ResourceCount(a *abi.Assembly) int32 { return int32(len(a.Resources)) }

// Resource returns one of the files that a embeds.
func Resource(a *abi.Assembly, index int32) abi.Resource { return a.Resources[index] }
