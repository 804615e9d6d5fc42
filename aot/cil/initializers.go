package cil

import (
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

func (e *emitter) needsInitializing(t *types.Type) bool {
	if e.verbatim {
		return t != e.initialized && t.Initializer() != nil
	}
	return t != e.initialized && e.IsLazy(t)
}

// IsLazy reports whether t has a static constructor that must run in the program.
func (f *Frontend) IsLazy(t *types.Type) bool {
	return t.Initializer() != nil && f.evaluator.Statics(t) == nil
}

// initialize runs t's static constructor, unless that has started.
func (e *emitter) initialize(t *types.Type) {
	if e.needsInitializing(t) {
		e.helper(symbols.EnsureInitialized, scalar(nativeKind, e.addressOf(symbols.ClassInit{Type: t})))
	}
}

// triggersInitializer reports whether calling m must first run its type's
// static constructor (ECMA-335 I.8.9.5). BeforeFieldInit types wait for a field access.
func (e *emitter) triggersInitializer(m *types.Method) bool {
	return m.Owner.Flags&metadata.TypeBeforeFieldInit == 0 && m.Name != ".cctor" &&
		(m.IsStatic() || m.Name == ".ctor" || m.Type.IsValueType() || m.Type.IsInterface()) && e.needsInitializing(m.Type)
}

// initializeModule runs an assembly's module initializer, unless that has started.
func (e *emitter) initializeModule(assembly *types.Assembly) {
	e.initialize(assembly.Definition(metadata.TableTypeDef.Token(1)).Type)
}

func (e *emitter) initializeOnEntry(m *types.Method) {
	// The entry assembly's has run before Main. Any other is first entered by one of these.
	if assembly := m.Owner.Assembly; assembly != e.entry && assembly != e.Runtime && (m.IsStatic() || m.Name == ".ctor" || m.Type.IsValueType()) {
		e.initializeModule(assembly)
	}
	if e.triggersInitializer(m) {
		e.initialize(m.Type)
		e.initialized = m.Type
	} else if m.Name == ".cctor" {
		e.initialized = m.Type
	}
}
