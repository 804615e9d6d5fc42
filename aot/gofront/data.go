package gofront

import (
	"encoding/binary"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
)

// data is the Origin of a global, of a string, or of a literal that a global points to.
type data struct {
	symbol *ir.Symbol
	object *link.Object
}

func newData(symbol *ir.Symbol) *data {
	d := &data{symbol: symbol}
	symbol.Origin = d
	return d
}

const cacheLineSize = 64

// alignmentOf starts a variable that fills cache lines on one, which keeps apart what was padded to be apart.
func alignmentOf(s *shape) int {
	if s.size >= cacheLineSize && s.size%cacheLineSize == 0 {
		return cacheLineSize
	}
	return int(s.align)
}

// defineGlobals gives every variable a symbol, and evaluates the initialisers.
func (k *Kernel) defineGlobals(report *report) {
	for _, p := range k.packages {
		for variable, pragmas := range p.variables {
			name := p.types.Name() + "." + variable.Name()
			symbol := &ir.Symbol{Name: name, Flags: ir.Kernel}
			if pragmas.has(linked) {
				symbol = k.externalSymbol(symbol)
			} else {
				s := k.shapeOf(variable.Type())
				newData(symbol).object = link.NewData(symbol, link.Zeroed, int(s.size), alignmentOf(s))
			}
			k.globalOf[p.ssa.Var(variable.Name())], k.byName[name] = symbol, symbol
		}
	}

	written := k.writtenGlobals()
	var initialized []*link.Object
	for _, p := range k.packages {
		for _, initializer := range p.initializers {
			variable := initializer.Lhs[0]
			if variable.Name() == "_" {
				continue
			}
			object := k.Object(k.globalOf[p.ssa.Var(variable.Name())])
			if object == nil {
				report.add(variable.Pos(), "the linked variable %s has an initialiser", variable.Name())
				continue
			}
			object.Section, object.Bytes = link.Data, make([]byte, object.Size)
			e := evaluator{Kernel: k, info: p.info, report: report, written: written, global: object.Symbol}
			e.write(object, 0, variable.Type(), initializer.Rhs)
			initialized = append(initialized, object)
		}
	}
	for _, object := range initialized {
		if !written[object.Symbol] {
			object.Section = link.ReadOnly
		}
	}
}

// An evaluator turns the initialiser of one global into bytes and relocations.
type evaluator struct {
	*Kernel
	info     *types.Info
	report   *report
	written  map[*ir.Symbol]bool
	global   *ir.Symbol
	literals int
}

// write puts the value of an expression, as a t, at offset.
func (e *evaluator) write(object *link.Object, offset int64, t types.Type, expression ast.Expr) {
	expression = ast.Unparen(expression)
	known := e.info.Types[expression]
	switch {
	case known.IsNil():
		return
	case known.Value != nil:
		e.writeConstant(object, offset, t, known.Value)
		return
	}

	switch x := expression.(type) {
	case *ast.CompositeLit:
		e.writeComposite(object, offset, t, x)
		return
	case *ast.UnaryExpr:
		if x.Op != token.AND {
			break
		}
		if literal, ok := ast.Unparen(x.X).(*ast.CompositeLit); ok {
			e.writeComposite(object, offset, e.info.TypeOf(x), literal)
			return
		}
		if e.writeAddress(object, offset, x.X) {
			return
		}
	case *ast.SliceExpr:
		array, ok := e.info.TypeOf(x.X).Underlying().(*types.Array)
		if ok && x.Low == nil && x.High == nil && e.writeAddress(object, offset, x.X) {
			putLengths(object, offset, array.Len())
			return
		}
	case *ast.Ident, *ast.SelectorExpr:
		if named, ok := e.named(x).(*types.Func); ok && baseName(e.program.FuncValue(named)) != upcallFunction {
			if f := e.functionOf[e.program.FuncValue(named)]; f != nil {
				f.isValue = true
				object.PutAddress(uintptr(offset), link.Absolute64, f.symbol, 0)
				return
			}
		}
	}
	e.report.add(expression.Pos(), "the initialiser of %s is not constant", e.global.Name)
}

// named returns what a name, plain or qualified by a package, stands for.
func (e *evaluator) named(expression ast.Expr) types.Object {
	switch x := expression.(type) {
	case *ast.Ident:
		return e.info.Uses[x]
	case *ast.SelectorExpr:
		if e.info.Selections[x] == nil {
			return e.info.Uses[x.Sel]
		}
	}
	return nil
}

func (e *evaluator) writeConstant(object *link.Object, offset int64, t types.Type, value constant.Value) {
	if !isString(t) {
		copy(object.Bytes[offset:], binary.LittleEndian.AppendUint64(nil, uint64(constantBits(value, t)))[:e.shapeOf(t).size])
	} else if text := constant.StringVal(value); text != "" {
		object.PutAddress(uintptr(offset), link.Absolute64, e.stringSymbol(text), 0)
		object.Put64(uintptr(offset+8), uint64(len(text)))
	}
}

// constantBits encodes a number or a truth value as a t.
func constantBits(value constant.Value, t types.Type) int64 {
	switch {
	case value.Kind() == constant.Bool:
		if constant.BoolVal(value) {
			return 1
		}
		return 0
	case isFloat(t) && t.Underlying().(*types.Basic).Kind() == types.Float32:
		x, _ := constant.Float32Val(value)
		return int64(math.Float32bits(x))
	case isFloat(t):
		x, _ := constant.Float64Val(value)
		return int64(math.Float64bits(x))
	}
	if x, exact := constant.Int64Val(constant.ToInt(value)); exact {
		return x
	}
	x, _ := constant.Uint64Val(constant.ToInt(value))
	return int64(x)
}

// writeComposite writes a literal. For a pointer or a slice, it lies in an object of its own.
func (e *evaluator) writeComposite(object *link.Object, offset int64, t types.Type, literal *ast.CompositeLit) {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		e.literals++
		d := newData(&ir.Symbol{Name: fmt.Sprintf("%s$%d", e.global.Name, e.literals), Flags: ir.Kernel})
		s := e.shapeOf(t.Elem())
		d.object = link.NewData(d.symbol, link.Data, int(s.size), alignmentOf(s))
		object.PutAddress(uintptr(offset), link.Absolute64, d.symbol, 0)
		e.writeComposite(d.object, 0, t.Elem(), literal)
	case *types.Slice:
		length := int64(0)
		for index := range e.elements(literal) {
			length = max(length, index+1)
		}
		e.writeComposite(object, offset, types.NewPointer(types.NewArray(t.Elem(), length)), literal)
		putLengths(object, offset, length)
	case *types.Array:
		size := e.shapeOf(t.Elem()).size
		for index, element := range e.elements(literal) {
			e.write(object, offset+index*size, t.Elem(), element)
		}
	case *types.Struct:
		for index, element := range e.elements(literal) {
			e.write(object, offset+e.shapeOf(t).fields[index].offset, t.Field(int(index)).Type(), element)
		}
	}
}

// elements yields the parts of a literal, each with the index of its element or field.
func (e *evaluator) elements(literal *ast.CompositeLit) iter.Seq2[int64, ast.Expr] {
	return func(yield func(int64, ast.Expr) bool) {
		index := int64(0)
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				index, element = e.indexOf(literal, pair.Key), pair.Value
			}
			if !yield(index, element) {
				return
			}
			index++
		}
	}
}

func (e *evaluator) indexOf(literal *ast.CompositeLit, key ast.Expr) int64 {
	if value := e.info.Types[key].Value; value != nil {
		return constantBits(value, types.Typ[types.Int])
	}
	field := e.named(key)
	_, path, _ := types.LookupFieldOrMethod(e.info.TypeOf(literal), true, field.Pkg(), field.Name())
	return int64(path[0])
}

// putLengths completes the slice at offset.
func putLengths(object *link.Object, offset, length int64) {
	object.Put64(uintptr(offset+8), uint64(length))
	object.Put64(uintptr(offset+16), uint64(length))
}

// writeAddress writes the address of a global or of a fixed part of one, and reports whether place is that.
func (e *evaluator) writeAddress(object *link.Object, offset int64, place ast.Expr) bool {
	addend := int64(0)
	for {
		place = ast.Unparen(place)
		if variable, ok := e.named(place).(*types.Var); ok {
			symbol := e.globalOf[e.program.Package(variable.Pkg()).Var(variable.Name())]
			e.written[symbol] = true
			object.PutAddress(uintptr(offset), link.Absolute64, symbol, addend)
			return true
		}
		switch x := place.(type) {
		case *ast.IndexExpr:
			_, isArray := e.info.TypeOf(x.X).Underlying().(*types.Array)
			index := e.info.Types[x.Index].Value
			if !isArray || index == nil {
				return false
			}
			addend += constantBits(index, types.Typ[types.Int]) * e.shapeOf(e.info.TypeOf(x)).size
			place = x.X
		case *ast.SelectorExpr:
			selection := e.info.Selections[x]
			if selection.Indirect() {
				return false
			}
			s := e.shapeOf(selection.Recv())
			for _, index := range selection.Index() {
				addend, s = addend+s.fields[index].offset, s.fields[index].shape
			}
			place = x.X
		default:
			return false
		}
	}
}

// writtenGlobals finds the globals that code may change.
func (k *Kernel) writtenGlobals() map[*ir.Symbol]bool {
	written := map[*ir.Symbol]bool{}
	for _, f := range k.functions {
		for user, global := range operands[*ssa.Global](f.ssa) {
			if symbol := k.globalOf[global]; !written[symbol] {
				written[symbol] = k.mayWrite(user, global, map[ssa.Value]bool{})
			}
		}
	}
	return written
}

// mayWrite reports whether an instruction's use of a pointer or slice can lead to a store through it.
func (k *Kernel) mayWrite(user ssa.Instruction, pointer ssa.Value, followed map[ssa.Value]bool) bool {
	follow := func(derived ssa.Value) bool {
		if followed[derived] {
			return false
		}
		followed[derived] = true
		return slices.ContainsFunc(*derived.Referrers(), func(next ssa.Instruction) bool { return k.mayWrite(next, derived, followed) })
	}
	switch i := user.(type) {
	case *ssa.UnOp, *ssa.BinOp:
		return false
	case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Slice, *ssa.Phi:
		return follow(i.(ssa.Value))
	case *ssa.Call:
		switch callee := i.Call.Value.(type) {
		case *ssa.Builtin:
			name := callee.Name()
			return name != "len" && name != "cap" && (name != "copy" || i.Call.Args[0] == pointer)
		case *ssa.Function:
			for p, argument := range i.Call.Args {
				if argument == pointer && (k.functionOf[callee].pragmas.has(intrinsic|stub) || follow(callee.Params[p])) {
					return true
				}
			}
			return false
		}
	}
	return true
}
