package reflection

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A Program is the reachability graph that a Catalog reads and adds to. Its lists only grow.
type Program interface {
	Requested(cil.Request) bool
	// Function returns the nth symbol that was reached, and its body if it has one. That lasts until the next call.
	Function(n int) (symbol *ir.Symbol, body *ir.Func, ok bool)
	// Described returns the nth type that has a descriptor.
	Described(n int) (t *types.Type, ok bool)
	IsAllocated(*types.Type) bool
	IsNamed(*types.Type) bool

	Describe(*types.Type)
	Allocate(*types.Type)
	Mark(*ir.Symbol)
}

// A Catalog is the part of a program that reflection can see.
type Catalog struct {
	*symbols.Table
	program Program

	types         ordered[*types.Type, *Type]
	methods       ordered[*types.Method, *Method]
	fields        ordered[*types.Field, *Field]
	assemblies    ordered[*types.Assembly, *Assembly]
	attributes    map[Attributed]*Attributes
	nativeLayouts map[*types.Type]*NativeLayout
	own           map[*types.Assembly]bool

	evidence
	scanned int // functions
	// subjects are the types that the program may hand to a library to be looked into, such as a serializer.
	subjects   ordered[*types.Type, struct{}]
	data       map[*types.Type]bool
	foreseen   map[foresight]bool
	instances  int
	printsWith *types.Assembly // FSharp.Core, if the program has a printf format
	changed    bool
}

// NewCatalog returns an empty catalog of program.
func NewCatalog(table *symbols.Table, program Program) *Catalog {
	return &Catalog{
		Table: table, program: program, evidence: newEvidence(),
		attributes: map[Attributed]*Attributes{}, nativeLayouts: map[*types.Type]*NativeLayout{}, own: map[*types.Assembly]bool{},
		data: map[*types.Type]bool{}, foreseen: map[foresight]bool{},
	}
}

// Grow applies the rules to all that the program has reached, and adds to it what they keep.
func (c *Catalog) Grow() {
	if c.program.Requested(cil.KeepNativeLayouts) {
		c.keepNativeLayouts()
	}
	if !c.program.Requested(cil.KeepMembers) && !c.program.Requested(cil.KeepAttributes) && !c.program.Requested(cil.KeepTypeNames) {
		return
	}
	c.gatherEvidence()
	for c.changed = true; c.changed; {
		c.changed = false
		if c.program.Requested(cil.KeepTypeNames) {
			c.keepTypeNames()
		}
		if c.program.Requested(cil.KeepMembers) {
			c.keepMembers()
			c.foresee()
			c.keepConstraints()
		}
		if c.program.Requested(cil.KeepInterfaceMaps) {
			c.keepInterfaceMaps()
		}
		if c.program.Requested(cil.KeepAttributes) {
			c.keepAttributes()
		}
		c.keepCode()
	}
}

// Type returns t's members, or nil if they are not kept.
func (c *Catalog) Type(t *types.Type) *Type { return c.types.values[t] }

// Method returns m's record, or nil.
func (c *Catalog) Method(m *types.Method) *Method { return c.methods.values[m] }

// Methods returns every method that has a record.
func (c *Catalog) Methods() []*Method { return c.methods.list() }

// Field returns f's record, or nil.
func (c *Catalog) Field(f *types.Field) *Field { return c.fields.values[f] }

// Assembly returns a's record, or nil.
func (c *Catalog) Assembly(a *types.Assembly) *Assembly { return c.assemblies.values[a] }

// Attributes returns what is attached to a token, or nil if nothing is.
func (c *Catalog) Attributes(of Attributed) *Attributes { return c.attributes[of] }

// isOwn reports whether an assembly was built with the program: a package's PDB is not copied beside it.
func (c *Catalog) isOwn(a *types.Assembly) bool {
	own, known := c.own[a]
	if !known {
		_, err := os.Stat(strings.TrimSuffix(a.File.Path, filepath.Ext(a.File.Path)) + ".pdb")
		own = c.IsProgram(a) && (a.File.EntryPoint() != 0 || err == nil)
		c.own[a] = own
	}
	return own
}

func (c *Catalog) isOwnType(t *types.Type) bool {
	return t.Definition != nil && c.isOwn(t.Definition.Assembly)
}

func (c *Catalog) isFramework(a *types.Assembly) bool { return !c.IsProgram(a) }

// described yields each type that has a descriptor, also those that get one meanwhile.
func (c *Catalog) described(yield func(*types.Type) bool) {
	for n := 0; ; n++ {
		if t, ok := c.program.Described(n); !ok || !yield(t) {
			return
		}
	}
}

// describe gives a descriptor to what load returns. It returns nil for a type that cannot be loaded.
func (c *Catalog) describe(load func() *types.Type) (t *types.Type) {
	if types.Try(func() { t = load(); t.Base() }) != nil {
		return nil
	}
	c.program.Describe(t)
	return t
}

// keep adds a symbol to the program.
func (c *Catalog) keep(origin any) *ir.Symbol {
	symbol := c.Of(origin)
	c.program.Mark(symbol)
	return symbol
}

// An ordered map remembers the order of its keys, which keeps builds deterministic.
type ordered[K comparable, V any] struct {
	keys   []K
	values map[K]V
}

// add reports whether key is new, and only then stores value.
func (o *ordered[K, V]) add(key K, value V) bool {
	if o.has(key) {
		return false
	}
	if o.values == nil {
		o.values = map[K]V{}
	}
	o.keys, o.values[key] = append(o.keys, key), value
	return true
}

func (o *ordered[K, V]) has(key K) bool {
	_, ok := o.values[key]
	return ok
}

func (o *ordered[K, V]) list() []V {
	list := make([]V, len(o.keys))
	for i, key := range o.keys {
		list[i] = o.values[key]
	}
	return list
}

type set[K comparable] = ordered[K, struct{}]

func include[K comparable](s *set[K], keys ...K) {
	for _, key := range keys {
		s.add(key, struct{}{})
	}
}
