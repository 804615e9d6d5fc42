package gofront

import (
	"go/ast"
	"go/types"
	"iter"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/redline/redline/ir"
)

// A function is a Go function, or one instance of a generic function.
type function struct {
	ssa               *ssa.Function
	pragmas           pragmas
	symbol            *ir.Symbol
	isValue           bool // an indirect call may reach it
	readsFramePointer bool
}

// declareFunctions lists every function, and each instance,
// literal and wrapper that those lead to.
func (k *Kernel) declareFunctions(report *report) {
	for _, p := range k.packages {
		for _, file := range p.files {
			for _, declaration := range file.Decls {
				d, ok := declaration.(*ast.FuncDecl)
				if !ok || d.Name.Name == "_" {
					continue
				}
				if d.Name.Name == "init" && d.Recv == nil {
					report.add(d.Pos(), "the kernel has no init functions")
				} else if f := k.program.FuncValue(p.info.Defs[d.Name].(*types.Func)); f.TypeParams().Len() == 0 {
					k.declare(f)
				}
			}
		}
	}
	for i := 0; i < len(k.functions); i++ {
		for user, f := range functionsUsed(k.functions[i].ssa) {
			k.declare(f)
			if !calls(user, f) {
				k.functionOf[f].isValue = true
			}
			if f.Name() == "FramePointer" && k.functionOf[f].pragmas.has(intrinsic) {
				k.functions[i].readsFramePointer = true
			}
		}
	}
}

func (k *Kernel) makeSymbols(report *report) {
	for _, f := range k.functions {
		k.makeSymbol(f, report)
	}
}

func (k *Kernel) declare(f *ssa.Function) {
	if k.functionOf[f] != nil {
		return
	}
	declared := &function{ssa: f}
	if syntax, ok := f.Syntax().(*ast.FuncDecl); ok {
		declared.pragmas = pragmasOf(syntax.Doc)
	}
	k.functionOf[f] = declared
	k.functions = append(k.functions, declared)
}

func (k *Kernel) makeSymbol(f *function, report *report) {
	name := qualifiedName(f.ssa)
	symbol := &ir.Symbol{Name: name, Signature: k.signatureOf(f.ssa.Signature), Flags: ir.Kernel}
	for _, effect := range []struct {
		applies bool
		flag    ir.SymbolFlags
	}{
		{!f.pragmas.has(throws), ir.NoThrow},
		{f.pragmas.has(noReturn), ir.NoReturn},
		{f.pragmas.has(inline | intrinsic), ir.AlwaysInline},
		{f.pragmas.has(noInline|cold) || f.readsFramePointer, ir.NoInline},
	} {
		if effect.applies {
			symbol.Flags |= effect.flag
		}
	}
	if symbol.Has(ir.AlwaysInline) && symbol.Has(ir.NoInline) {
		report.add(f.ssa.Pos(), "%s is marked inline, but needs a frame of its own", symbol.Name)
	}
	if f.pragmas.has(intrinsic) && intrinsicFor(f.ssa) == nil {
		report.add(f.ssa.Pos(), "the compiler has no intrinsic %s", symbol.Name)
	}

	if f.pragmas.has(stub) {
		symbol = k.externalSymbol(symbol)
	} else {
		symbol.Origin, symbol.Source = f, k.sourceOf(f.ssa)
	}
	f.symbol = symbol
	k.byName[name] = symbol
}

// instructions yields the instructions of f.
func instructions(f *ssa.Function) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range f.Blocks {
			for _, instruction := range block.Instrs {
				if !yield(instruction) {
					return
				}
			}
		}
	}
}

// operands yields the operands of f's instructions that are a T, each with its user.
func operands[T ssa.Value](f *ssa.Function) iter.Seq2[ssa.Instruction, T] {
	return func(yield func(ssa.Instruction, T) bool) {
		var all []*ssa.Value
		for instruction := range instructions(f) {
			all = instruction.Operands(all[:0])
			for _, operand := range all {
				if value, ok := (*operand).(T); ok && !yield(instruction, value) {
					return
				}
			}
		}
	}
}

// functionsUsed yields the functions that f calls or takes as values.
func functionsUsed(f *ssa.Function) iter.Seq2[ssa.Instruction, *ssa.Function] {
	return operands[*ssa.Function](f)
}

// packageOf returns the package whose source holds f, or the method that f wraps.
func packageOf(f *ssa.Function) *types.Package {
	for f.Parent() != nil {
		f = f.Parent()
	}
	return f.Object().Pkg()
}

// localName returns "Function" or "Type.Method", without type arguments.
func localName(f *ssa.Function) string {
	name, _, _ := strings.Cut(f.Name(), "[")
	if parent := f.Parent(); parent != nil {
		return localName(parent) + f.Name()[strings.LastIndex(f.Name(), "$"):]
	}
	if receiver := f.Signature.Recv(); receiver != nil {
		t := types.Unalias(receiver.Type())
		if pointer, ok := t.(*types.Pointer); ok {
			t = types.Unalias(pointer.Elem())
		}
		if named, ok := t.(*types.Named); ok {
			return named.Obj().Name() + "." + name
		}
	}
	return name
}

// baseName returns the name that the instances of a generic function share.
func baseName(f *ssa.Function) string { return packageOf(f).Name() + "." + localName(f) }

func qualifiedName(f *ssa.Function) string {
	name := baseName(f)
	if len(f.TypeArgs()) == 0 {
		return name
	}
	arguments := make([]string, len(f.TypeArgs()))
	for i, argument := range f.TypeArgs() {
		arguments[i] = typeName(argument)
	}
	return name + "[" + strings.Join(arguments, ",") + "]"
}

func typeName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

// A source describes a kernel function for traces. An offset in it counts lines from its first.
type source struct {
	file, packageName, name string
	firstLine               int
}

func (k *Kernel) sourceOf(f *ssa.Function) source {
	position := k.files.Position(f.Pos())
	return source{position.Filename, packageOf(f).Name(), localName(f), position.Line}
}

func (s source) Describe() ir.Description {
	return ir.Description{Assembly: "korlib", Type: s.packageName, Name: s.name, Parameters: "()", Hidden: true}
}

func (s source) Line(offset int32) (string, int) { return s.file, s.firstLine + int(offset) }
