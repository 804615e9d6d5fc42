// Package types is the CLI type system: assemblies, the types and members they
// define, and the exact instantiations of generic ones. Equal things are the
// same pointer. Everything is loaded on demand and is safe for concurrent use.
//
// Something that cannot be loaded panics with a *LoadError, which the compiler
// turns into code that throws. The package imports only aot/metadata and
// korlib/abi. Start with Type, then Method.
package types

import (
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/redline/redline/aot/metadata"
)

// CoreLibName is the assembly that defines System.Object.
const CoreLibName = "System.Private.CoreLib"

// A System is the set of assemblies that one program can refer to.
type System struct {
	CoreLib *Assembly

	Object, String, ValueType, Enum, Array, MulticastDelegate *Type
	// Nullable is the generic definition.
	Nullable *Definition

	framework                        string
	paths                            map[string]string // by lower-case name
	primitives                       [metadata.ElementMVar]*Type
	typeParameters, methodParameters [8]lazy[*Type] // the first few
	nextID                           atomic.Uint32

	mutex      sync.Mutex
	assemblies map[string]*Assembly
	unowned    map[string]*Type // generic parameters and function pointers, by name
	missing    map[string]*Definition
}

// NewSystem loads CoreLib. Paths gives the file of each assembly by name, and
// those in the folder framework are the shared framework.
func NewSystem(framework string, paths map[string]string) (*System, error) {
	s := &System{
		framework:  filepath.Clean(framework),
		paths:      map[string]string{},
		assemblies: map[string]*Assembly{},
		unowned:    map[string]*Type{},
		missing:    map[string]*Definition{},
	}
	for name, path := range paths {
		s.paths[strings.ToLower(name)] = path
	}
	var err error
	if s.CoreLib, err = s.Load(filepath.Join(framework, CoreLibName+".dll")); err != nil {
		return nil, err
	}
	s.Object, s.String = s.Core("System.Object"), s.Core("System.String")
	s.ValueType, s.Enum, s.Array = s.Core("System.ValueType"), s.Core("System.Enum"), s.Core("System.Array")
	s.MulticastDelegate = s.Core("System.MulticastDelegate")
	s.Nullable = s.Core("System.Nullable`1").Definition
	for name, element := range builtIn {
		s.primitives[element] = s.Core(name)
	}
	return s, nil
}

// builtIn are the types that signatures spell in one byte.
var builtIn = map[string]metadata.ElementType{
	"System.Void": metadata.ElementVoid, "System.Boolean": metadata.ElementBoolean, "System.Char": metadata.ElementChar,
	"System.SByte": metadata.ElementI1, "System.Byte": metadata.ElementU1,
	"System.Int16": metadata.ElementI2, "System.UInt16": metadata.ElementU2,
	"System.Int32": metadata.ElementI4, "System.UInt32": metadata.ElementU4,
	"System.Int64": metadata.ElementI8, "System.UInt64": metadata.ElementU8,
	"System.IntPtr": metadata.ElementI, "System.UIntPtr": metadata.ElementU,
	"System.Single": metadata.ElementR4, "System.Double": metadata.ElementR8,
	"System.String": metadata.ElementString, "System.Object": metadata.ElementObject,
	"System.TypedReference": metadata.ElementTypedByRef,
}

// BuiltInName returns the name, without its namespace, of the type that a signature spells as element.
func BuiltInName(element metadata.ElementType) string {
	for name, candidate := range builtIn {
		if candidate == element {
			return strings.TrimPrefix(name, "System.")
		}
	}
	return ""
}

// Primitive returns the type that a signature spells as element.
func (s *System) Primitive(element metadata.ElementType) *Type { return s.primitives[element] }

// Core returns a type that CoreLib must define.
func (s *System) Core(fullName string) *Type {
	definition := s.CoreLib.Find(fullName)
	if definition == nil {
		Fail(TypeLoad, "%s has no type %s", s.CoreLib.File.Path, fullName)
	}
	return definition.Type
}

// Load opens the assembly at path, which then answers to its own name.
func (s *System) Load(path string) (*Assembly, error) {
	file, err := metadata.Open(path)
	if err != nil {
		return nil, err
	}
	assembly := newAssembly(s, file)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	key := strings.ToLower(assembly.Name)
	if loaded := s.assemblies[key]; loaded != nil && loaded.File.Path == path {
		return loaded, nil
	}
	s.assemblies[key] = assembly
	return assembly, nil
}

// Assembly returns the assembly with a simple name, or nil if there is none.
func (s *System) Assembly(name string) *Assembly {
	key := strings.ToLower(name)
	s.mutex.Lock()
	assembly := s.assemblies[key]
	s.mutex.Unlock()
	if path := s.paths[key]; assembly == nil && path != "" {
		var err error
		if assembly, err = s.Load(path); err != nil {
			Fail(MissingAssembly, "%v", err)
		}
	}
	return assembly
}
