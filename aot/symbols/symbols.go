// Package symbols names everything that managed code is compiled into. Each
// ir.Symbol has an origin, declared here, that says what it is: the front end
// defines the functions from their origins, and aot/describe the data.
//
// It also holds the managed calling convention, and binds korlib/managed to the
// framework. It may import aot/types, aot/metadata, aot/cil/opcode and ir.
// Start with the origins, then Table.
package symbols

import (
	"fmt"
	"reflect"
	"strconv"
	"sync"

	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// The origins of functions.
type (
	// Method is a method's own entry point.
	Method struct{ *types.Method }
	// Unsynchronized is the body of a Synchronized method, without its lock.
	Unsynchronized struct{ *types.Method }
	// Filter is the filter of a method's nth clause.
	Filter struct {
		*types.Method
		Clause int
	}
	// Dispatch calls a virtual or interface method on a receiver that is not null.
	// It is defined last, once every receiver is known.
	Dispatch struct {
		*types.Method
		// These only guide guesses at the target: a narrower type than the method's that the
		// receiver is said to have, or nil, and whether the caller is outside the framework.
		Receiver    *types.Type
		FromProgram bool
	}
	// Unboxing takes a box where a struct's method takes a reference to its value.
	Unboxing struct{ *types.Method }
	// OpenThunk calls a method for a delegate, which it drops from the arguments.
	OpenThunk struct{ *types.Method }
	// Shuffle is OpenThunk for whichever function a delegate of a type holds.
	Shuffle struct{ Delegate *types.Type }
	// Multicast calls each entry of a delegate's invocation list.
	Multicast struct{ Delegate *types.Type }
	// Invoker calls a function with arguments that it is given the addresses of. Signature is a function pointer type.
	Invoker struct{ Signature *types.Type }
	// Spreader is the reverse: it has the signature, and gives a helper the addresses of its arguments.
	Spreader struct{ Signature *types.Type }
	// Trap throws in place of code that could not be compiled.
	Trap types.LoadError
	// Upcall is magic.Upcall: it calls managed code and catches everything.
	Upcall struct{}
)

// The origins of data.
type (
	// Descriptor is a type's abi.Type.
	Descriptor struct{ *types.Type }
	// TypeObject is a type's System.RuntimeType.
	TypeObject struct{ *types.Type }
	// Singleton is an instance of a class that has no fields.
	Singleton struct{ *types.Type }
	// Frozen is an object that a static constructor made while compiling.
	Frozen struct{ *Contents }
	// ClassInit is a type's abi.ClassInit.
	ClassInit struct{ *types.Type }
	// Literal is a System.String. Its text is UTF-16, which need not be valid.
	Literal struct{ Text string }
	// Static is a static field's storage.
	Static struct{ *types.Field }
	// SharedData is the storage of static fields that overlap.
	SharedData struct{ *types.SharedData }
	// StaticNumbers keeps a type's numeric statics together.
	StaticNumbers struct{ *types.Type }
	// ThreadStatic holds the 32-bit offset of a field from the thread pointer.
	ThreadStatic struct{ *types.Field }
	// TailArgument is a thread static that carries a large struct through a tail call.
	TailArgument struct {
		*types.Type
		Position int
	}
	// TableOffset holds the 32-bit offset of a virtual method's entry from a descriptor.
	TableOffset struct{ *types.Method }
	// Handle is what ldtoken gives for a *types.Field or *types.Method.
	Handle struct{ Member fmt.Stringer }
	// Assembly is an assembly's abi.Assembly.
	Assembly struct{ *types.Assembly }
	// Record describes one of aot/reflection's subjects.
	Record struct{ Subject fmt.Stringer }
	// Linked is a kernel variable that the compiler fills in, by name.
	Linked struct{ Name string }
)

// A Table holds a program's symbols. It is safe for concurrent use.
type Table struct {
	*Bindings
	Types *types.System
	// Kernel finds a function below the red line by name.
	Kernel func(name string) (*ir.Symbol, error)

	symbols sync.Map // by origin
	sources sync.Map // by *types.MethodDef
}

// NewTable returns a table with no symbols yet. A types.System can have only one.
func NewTable(bindings *Bindings) *Table {
	return &Table{Bindings: bindings, Types: bindings.Runtime.System}
}

// Of returns the one symbol with an origin.
func (t *Table) Of(origin any) *ir.Symbol {
	if m, ok := origin.(Method); ok {
		return m.Symbol.Get(func() any { return t.newSymbol(origin) }).(*ir.Symbol)
	}
	symbol, ok := t.symbols.Load(origin)
	if !ok {
		symbol, _ = t.symbols.LoadOrStore(origin, t.newSymbol(origin))
	}
	return symbol.(*ir.Symbol)
}

func (t *Table) newSymbol(origin any) *ir.Symbol {
	symbol := t.declare(origin)
	symbol.Origin = origin
	return &symbol
}

func (t *Table) declare(origin any) ir.Symbol {
	switch o := origin.(type) {
	case Method:
		return t.declareMethod(o.Method)
	case Unsynchronized:
		return ir.Symbol{Name: "unsynchronized " + o.String(), Signature: SignatureOf(o.Method), Source: t.source(o.MethodDef)}
	case Filter:
		return ir.Symbol{Name: fmt.Sprintf("filter %d of %v", o.Clause, o.Method), Source: t.source(o.MethodDef),
			Signature: &ir.Signature{Params: []ir.Type{ir.I64, ir.I64}, Results: []ir.Type{ir.I32}}}
	case Dispatch:
		return ir.Symbol{Name: "dispatch " + o.String(), Signature: SignatureOf(o.Method), Flags: ir.AlwaysInline}
	case Unboxing:
		return ir.Symbol{Name: "unboxing " + o.String(), Signature: SignatureOf(o.Method), Flags: ir.PreferInline}
	case OpenThunk:
		signature := SignatureOf(o.Method)
		signature.Params = append([]ir.Type{ir.I64}, signature.Params...)
		return ir.Symbol{Name: "open " + o.String(), Signature: signature, Flags: ir.PreferInline}
	case Shuffle:
		return ir.Symbol{Name: "shuffle " + o.Delegate.Name, Signature: SignatureOf(Invoke(o.Delegate))}
	case Multicast:
		return ir.Symbol{Name: "multicast " + o.Delegate.Name, Signature: SignatureOf(Invoke(o.Delegate))}
	case Invoker:
		return ir.Symbol{Name: "invoker " + o.Signature.Name, Signature: &ir.Signature{Params: []ir.Type{ir.I64, ir.I64, ir.I64}}}
	case Spreader:
		return ir.Symbol{Name: "spreader " + o.Signature.Name, Signature: Lower(o.Signature.Args[1:], o.Signature.Args[0])}
	case Trap:
		return ir.Symbol{Name: "trap " + o.Message, Signature: &ir.Signature{}, Flags: ir.NoReturn | ir.NoInline}
	case Upcall:
		return ir.Symbol{Name: UpcallName, Flags: ir.NoThrow | ir.NoInline,
			Signature: &ir.Signature{Params: []ir.Type{ir.I64, ir.I64, ir.I64}, Results: []ir.Type{ir.I64, ir.I64}}}
	case Descriptor:
		return ir.Symbol{Name: "type " + o.Name}
	case TypeObject:
		return ir.Symbol{Name: "typeof " + o.Name}
	case Singleton:
		return ir.Symbol{Name: "singleton " + o.Name}
	case Frozen:
		return ir.Symbol{Name: o.Name}
	case ClassInit:
		return ir.Symbol{Name: "classinit " + o.Name}
	case Literal:
		return ir.Symbol{Name: strconv.Quote(o.prefix())}
	case Static:
		return ir.Symbol{Name: "static " + o.String(), Flags: ir.NoObject}
	case SharedData:
		return ir.Symbol{Name: "data at " + o.First.String()}
	case StaticNumbers:
		return ir.Symbol{Name: "statics of " + o.Name}
	case ThreadStatic:
		return ir.Symbol{Name: "threadstatic " + o.String()}
	case TailArgument:
		return ir.Symbol{Name: fmt.Sprintf("tail argument %d %s", o.Position, o.Name)}
	case TableOffset:
		return ir.Symbol{Name: "offset of " + o.String()}
	case Handle:
		return ir.Symbol{Name: "handle " + o.Member.String()}
	case Assembly:
		return ir.Symbol{Name: "assembly " + o.Name}
	case Record:
		return ir.Symbol{Name: "record " + o.Subject.String()}
	case Linked:
		return ir.Symbol{Name: o.Name}
	}
	panic(fmt.Sprintf("symbols: %T is not an origin", origin))
}

// UpcallName is what the kernel calls the function whose origin is Upcall.
const UpcallName = "magic.Upcall"

// Invoke returns a delegate type's Invoke method.
func Invoke(delegate *types.Type) *types.Method {
	overloads := delegate.Definition.MethodsNamed("Invoke")
	if len(overloads) != 1 {
		types.Fail(types.TypeLoad, "The delegate '%s' needs exactly one Invoke method.", delegate)
	}
	return delegate.Method(overloads[0])
}

// Override returns what a virtual call of m runs on an object of exactly type
// receiver, and whether that takes the value in the box rather than the box.
func (t *Table) Override(receiver *types.Type, m *types.Method) (target *types.Method, unboxed bool) {
	target = receiver.Implementation(m)
	if own := t.StructMethod(receiver, target); own != nil {
		return own, true
	}
	return target, target.Type.IsValueType()
}

// StructMethod returns a struct's own form of m, if that is ValueType's Equals or GetHashCode.
func (t *Table) StructMethod(receiver *types.Type, m *types.Method) *types.Method {
	if m.Type == t.Types.ValueType && receiver.IsStruct() {
		switch m.Name {
		case "Equals":
			return t.Helper(StructEquals, receiver)
		case "GetHashCode":
			return t.Helper(StructHashCode, receiver)
		}
	}
	return nil
}

// Entry returns the function in receiver's dispatch table for m.
func (t *Table) Entry(receiver *types.Type, m *types.Method) *ir.Symbol {
	if m.Owner == t.delegateThunks && m.Name == MulticastInvoker {
		return t.Of(Multicast{receiver})
	}
	target, unboxed := t.Override(receiver, m)
	if unboxed {
		return t.Of(Unboxing{target})
	}
	return t.Of(Method{target})
}

// MulticastInvoker names the method of korlib/managed that stands for a slot
// which every delegate type fills with its Multicast.
const MulticastInvoker = "MulticastInvoker"

// Receiver returns the type whose subtypes have an entry for the virtual method m.
func Receiver(m *types.Method) *types.Type {
	if m.IsStatic() {
		return m.Signature().Params[0]
	}
	return m.Type
}

// IsProgram reports whether a is the program or one of its libraries, rather than part of the framework or the runtime.
func (t *Table) IsProgram(a *types.Assembly) bool { return !a.IsFramework && a != t.Runtime }

// IsManaged reports whether a symbol came from a Table.
func IsManaged(symbol *ir.Symbol) bool {
	origin := reflect.TypeOf(symbol.Origin)
	return origin != nil && origin.PkgPath() == reflect.TypeFor[Table]().PkgPath()
}
