package cil

import (
	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A local is an argument or local variable. It has an SSA variable for each of
// its scalars, unless it must have an address.
type local struct {
	typ     *types.Type
	first   ir.Variable
	address *ir.Value
}

func (e *emitter) newLocal(t *types.Type, inMemory bool) local {
	if inMemory || symbols.IsLarge(t) {
		return local{typ: t, address: e.temporary(t)}
	}
	l := local{typ: t}
	for i, s := range t.Storage().Scalars {
		if variable := e.NewVariable(symbols.ScalarType(s.Kind)); i == 0 {
			l.first = variable
		}
	}
	return l
}

func (e *emitter) loadLocal(l *local) operand {
	if l.address != nil {
		return e.load(l.typ, l.address, 0, 0)
	}
	count := len(l.typ.Storage().Scalars)
	values := e.Func.NewList(count)
	for i := range count {
		values = append(values, e.Get(l.first+ir.Variable(i)))
	}
	return e.assemble(l.typ, values)
}

func (e *emitter) storeLocal(l *local, v operand) {
	if l.address != nil {
		e.store(l.typ, l.address, 0, v, 0)
		return
	}
	for i, value := range e.disassemble(e.Func.NewList(len(l.typ.Storage().Scalars)), v, l.typ) {
		e.Set(l.first+ir.Variable(i), value)
	}
}

// variableIndex numbers the arguments and then the locals. It is negative for other instructions, and for an argument that is not there.
func variableIndex(instruction opcode.Instruction, args int) int {
	switch instruction.Op {
	case opcode.Ldarg, opcode.Ldarga, opcode.Starg:
		if instruction.Index() < args {
			return instruction.Index()
		}
	case opcode.Ldloc, opcode.Ldloca, opcode.Stloc:
		return args + instruction.Index()
	}
	return -1
}

func (im *importer) local(instruction opcode.Instruction) *local {
	index := variableIndex(instruction, im.argCount)
	if index < 0 || index >= len(im.locals) {
		invalid("%v names no variable", instruction)
	}
	return &im.locals[index]
}

// usage is how a method's code treats one of its variables.
type usage struct{ used, addressed, filtered bool }

func (im *importer) scanUsage(count int) []usage {
	usages := make([]usage, count)
	for i := range im.blocks {
		block := &im.blocks[i]
		for instruction := range block.Instructions {
			index := variableIndex(instruction, im.argCount)
			if 0 <= index && index < count {
				u := &usages[index]
				u.used = true
				u.addressed = u.addressed || instruction.Op == opcode.Ldarga || instruction.Op == opcode.Ldloca
				u.filtered = u.filtered || block.Flags&InFilter != 0
			}
			if instruction.Op == opcode.Jmp {
				for i := range im.argCount {
					usages[i].used = true
				}
			}
		}
	}
	return usages
}

// declareLocals gives each variable a home. Those that any filter touches lie
// together in the method's frame, and a filter gets their address as environment.
func (im *importer) declareLocals(environment *ir.Value) {
	params, declared := im.code.ParamTypes(), im.assembly.File.Locals(im.cil.Locals)
	im.argCount = len(params)
	im.locals = append(im.locals, make([]local, len(params)+len(declared))...)
	shared := 0
	shown := im.showsVariables()
	for i, u := range im.scanUsage(len(im.locals)) {
		if !u.used && !(shown && i < len(params)) || im.filter != nil && !u.filtered {
			continue
		}
		var t *types.Type
		pinned := false
		if i < len(params) {
			t = params[i]
		} else {
			sig := &declared[i-len(params)]
			t, pinned = im.context.Substitute(im.assembly.TypeOf(sig)), sig.Pinned
		}
		if !u.filtered {
			im.locals[i] = im.newLocal(t, u.addressed || pinned || shown)
			if shown {
				im.show(i)
			}
			if pinned {
				im.locals[i].address.Aux.(*ir.Slot).Retained = true
			}
			continue
		}
		if environment == nil {
			im.environment = im.Func.NewSlot(0, 8)
			im.environment.Retained = true
			environment = im.Func.SlotAddress(im.environment, 0)
		}
		im.locals[i] = local{typ: t, address: im.interior(environment, shared).value}
		if shown {
			im.show(i)
		}
		shared += (t.Storage().Size + 7) &^ 7
	}
	if im.environment != nil {
		im.environment.Size = int32(shared)
	}
}

func (im *importer) showsVariables() bool {
	return im.ShowVariables && im.filter == nil && im.IsProgram(im.assembly) && im.assembly.PDB() != nil
}

// show keeps a variable in its slot, and tells debuggers that it is there.
func (im *importer) show(index int) {
	l := im.locals[index]
	slot := l.address.Aux.(*ir.Slot)
	others, _ := slot.Origin.([]symbols.Variable)
	slot.Retained, slot.Origin = true, append(others, symbols.Variable{Method: im.code, Index: index, Type: l.typ, Offset: int(l.address.Int)})
}

func (im *importer) initializeLocals() {
	if im.showsVariables() {
		im.Pos.Offset = symbols.PrologueOffset
		defer func() { im.Pos.Offset = 0 }()
	}
	for i, arg := range im.parameters(im.code.ParamTypes()) {
		if l := &im.locals[i]; l.typ != nil {
			im.storeLocal(l, arg)
		}
	}
	for _, l := range im.locals[im.argCount:] {
		if l.address == nil {
			continue // variables start as zero
		}
		if layout := l.typ.Storage(); im.cil.InitLocals || layout.References != nil || layout.HasByRefs {
			im.Zero(l.address, int64(layout.Size))
		}
	}
}
