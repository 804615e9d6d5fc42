package cil

import (
	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// An importer translates the CIL of a method, or of one of its filters. It
// runs each reachable block once over a stack of operands, from a work list.
type importer struct {
	*emitter
	code     *types.Method // the method, or its replacement
	assembly *types.Assembly
	context  types.Context
	cil      *metadata.Body
	blocks   Blocks
	clauses  []*Clause
	filter   *Clause // the clause whose filter this is, if it is one

	locals      []local // the arguments come first
	argCount    int
	environment *ir.Slot // holds the locals that filters share

	deferredOnEntry *ir.Value // see polls.go

	nodes        []node // of each block, outside any handler
	handlerNodes map[nodeKey]*node
	work         []*node
	tries        map[tryKey]*try
	unpadded     []*try // whose handlers nothing has reached yet

	node     *node // being imported
	next     int   // the offset after the current instruction
	stack    []operand
	prefixes prefixes
}

// A node is a block within one copy of the handlers around it.
type node struct {
	nodeKey
	entry *ir.Block
	stack []operand // as the only predecessor left it
	merge []local   // where several predecessors leave theirs
}

type nodeKey struct {
	block   *Block
	handler *handler
}

// A stackPlace is one entry of the stack at the start of a block.
type stackPlace struct{ offset, depth int }

type prefixes struct {
	constrained    *types.Type
	volatile       ir.ValueFlags
	tail, readonly bool
}

func (e *emitter) newImporter(m *types.Method) *importer {
	e.method = m
	code := e.Body(m)
	im := &e.workspace.importer
	*im = importer{
		emitter: e, code: code, assembly: code.Owner.Assembly, context: code.Context(), cil: code.Body(),
		blocks: im.blocks, locals: im.locals[:0], nodes: im.nodes[:0], work: im.work[:0], stack: im.stack[:0],
	}
	if m.Signature().IsVarArg {
		types.Fail(types.InvalidProgram, "the vararg calling convention is not supported")
	}
	e.untrusted = e.IsProgram(im.assembly)
	im.blocks = SplitBlocks(im.cil, im.blocks)
	im.clauses = MarkBlocks(im.blocks, im.cil.Clauses)
	im.nodes = append(im.nodes, make([]node, len(im.blocks))...)
	return im
}

func (e *emitter) importMethod(m *types.Method) {
	im := e.newImporter(m)
	if e.untrusted {
		Validate(im.assembly.File, im.code.Token, im.cil, im.blocks, im.clauses)
	}
	e.body.ILBytes = len(im.cil.Code)
	im.declareLocals(nil)
	im.initializeLocals()
	if m != im.code {
		e.initializeOnEntry(m)
	}
	e.initializeOnEntry(im.code)
	im.pollOnEntry()
	im.Jump(im.edge(im.blocks.At(0), nil))
	im.run()
}

func (im *importer) run() {
	for len(im.work) > 0 || im.enterReachedPad() {
		last := len(im.work) - 1
		if last < 0 {
			continue
		}
		im.node, im.work = im.work[last], im.work[:last]
		if err := types.Try(im.importNode); err != nil {
			if err.Failure == types.InvalidProgram {
				err = &types.LoadError{Failure: err.Failure, Message: atOffset(int(im.Pos.Offset), err.Message)}
			}
			im.trap(err)
		}
	}
}

func (im *importer) importNode() {
	n := im.node
	im.Block, im.Clause, im.prefixes = n.entry, nil, prefixes{}
	im.Pos.Offset = int32(n.block.Begin)
	im.Clause = im.protect(n.block.Try, n.handler)
	im.stack = append(im.stack[:0], n.stack...)
	for i := range n.merge {
		im.push(im.loadLocal(&n.merge[i]))
	}
	im.pollInBlock(n.block)
	for instruction := range n.block.Instructions {
		if len(im.stack) == 0 {
			im.Pos.Offset = int32(instruction.Offset) // .NET's traces give the last place where the stack was empty
		}
		im.next = instruction.Next
		if !im.importInstruction(instruction) {
			return
		}
		if instruction.Op.Flow() != opcode.FlowPrefix {
			im.prefixes = prefixes{}
		}
	}
	im.Jump(im.successor(n.block.End))
}

// successor returns where a branch from the current block to offset goes.
func (im *importer) successor(offset int) *ir.Block {
	return im.edge(im.blocks.At(offset), im.node.handler)
}

func (im *importer) nodeOf(key nodeKey) *node {
	if key.handler == nil {
		return &im.nodes[key.block.Index]
	}
	if im.handlerNodes == nil {
		im.handlerNodes = map[nodeKey]*node{}
	}
	if im.handlerNodes[key] == nil {
		im.handlerNodes[key] = new(node)
	}
	return im.handlerNodes[key]
}

// edge hands the stack to a block, and returns where that starts.
func (im *importer) edge(block *Block, within *handler) *ir.Block {
	n := im.nodeOf(nodeKey{block, within})
	if n.entry == nil {
		n.nodeKey = nodeKey{block, within}
		if block.Entries > 1 || block.Entries == 1 && block.Flags&(HandlerBegin|FilterBegin) != 0 {
			n.merge = im.declareMerge(block)
		} else {
			n.stack = append([]operand(nil), im.stack...)
		}
		n.entry = im.Func.NewBlock()
		im.work = append(im.work, n)
	}
	if n.stack != nil {
		return n.entry
	}
	for depth, v := range im.stack {
		if place := &n.merge[depth]; v.kind > kindOf(place.typ.ScalarKind()) && v.kind != structKind {
			// An earlier path settled on too narrow a type, so the import starts again.
			if im.widened == nil {
				im.widened = map[stackPlace]kind{}
			}
			im.widened[stackPlace{block.Begin, depth}], im.mustRepeat = v.kind, true
		} else {
			im.storeLocal(place, v)
		}
	}
	return n.entry
}

func (im *importer) declareMerge(block *Block) []local {
	merge := make([]local, len(im.stack))
	for depth, v := range im.stack {
		t := v.typ
		if k := max(v.kind, im.widened[stackPlace{block.Begin, depth}]); k != structKind {
			t = im.stackType(k)
		}
		merge[depth] = im.newLocal(t, false)
	}
	return merge
}

// stackType returns a type whose variables hold any operand of a kind.
func (e *emitter) stackType(k kind) *types.Type {
	if k == byRefKind {
		return e.Types.Primitive(metadata.ElementU1).ByRef()
	}
	return e.Types.Primitive([...]metadata.ElementType{
		int32Kind: metadata.ElementI4, int64Kind: metadata.ElementI8, nativeKind: metadata.ElementI,
		objectKind: metadata.ElementObject, float32Kind: metadata.ElementR4, float64Kind: metadata.ElementR8,
	}[k])
}

// branch ends the block. A constant condition leaves the other side unread.
func (im *importer) branch(condition *ir.Value, instruction opcode.Instruction) {
	switch {
	case condition.Op != ir.OpConst:
		im.settleBoxes()
		im.Branch(condition, im.successor(instruction.Target()), im.successor(instruction.Next))
	case condition.Int != 0:
		im.Jump(im.successor(instruction.Target()))
	default:
		im.Jump(im.successor(instruction.Next))
	}
}

func (im *importer) importSwitch(instruction opcode.Instruction) {
	index := im.convertKind(im.pop(), int32Kind)
	if index.Op == ir.OpConst {
		target := instruction.Next
		if uint32(index.Int) < uint32(len(instruction.Targets)) {
			target = instruction.Targets[index.Int]
		}
		im.Jump(im.successor(target))
		return
	}
	im.settleBoxes()
	cases := make([]*ir.Block, len(instruction.Targets))
	for i, target := range instruction.Targets {
		cases[i] = im.successor(target)
	}
	im.Switch(index, im.successor(instruction.Next), cases)
}

// settleBoxes gives the stack a state that several successors can share.
func (im *importer) settleBoxes() {
	im.settle(im.stack)
	for i, v := range im.stack {
		if v.boxed != nil {
			im.stack[i] = im.allocateBox(v)
		}
	}
}

func (im *importer) push(v operand) {
	if v.kind != nothing {
		im.stack = append(im.stack, v)
	}
}

func (im *importer) pop() operand { return im.popMany(1)[0] }

func (im *importer) popTwo() (first, second operand) {
	both := im.popMany(2)
	return both[0], both[1]
}

// popMany returns the top n operands, which the next push overwrites.
func (im *importer) popMany(n int) []operand {
	rest := len(im.stack) - n
	top := im.stack[rest:]
	im.stack = im.stack[:rest]
	return top
}

// popForEffect is popMany for an instruction that may write memory.
func (im *importer) popForEffect(n int) []operand {
	top := im.popMany(n)
	im.settle(im.stack)
	return top
}

func (im *importer) typeOperand(instruction opcode.Instruction) *types.Type {
	t := im.assembly.Type(instruction.Token(), im.context)
	t.Base() // fails if the type is missing
	if t.IsOpen && instruction.Op != opcode.Ldtoken {
		invalid("%s is an open type", t)
	}
	return t
}

// importInstruction reports whether control goes on to the next instruction of the block.
func (im *importer) importInstruction(in opcode.Instruction) bool {
	switch op := in.Op; op {
	case opcode.Nop, opcode.Break, opcode.Unaligned, opcode.No:
	case opcode.Volatile:
		im.prefixes.volatile = ir.Volatile
	case opcode.Tail:
		im.prefixes.tail = true
	case opcode.Readonly:
		im.prefixes.readonly = true
	case opcode.Constrained:
		im.prefixes.constrained = im.typeOperand(in)

	case opcode.Ldnull:
		im.push(im.null())
	case opcode.LdcI4:
		im.push(im.int32(int(in.Operand)))
	case opcode.LdcI8:
		im.push(scalar(int64Kind, im.Func.Const(ir.I64, in.Operand)))
	case opcode.LdcR4:
		im.push(scalar(float32Kind, im.Func.Const(ir.F32, in.Operand)))
	case opcode.LdcR8:
		im.push(scalar(float64Kind, im.Func.Const(ir.F64, in.Operand)))
	case opcode.Ldstr:
		im.push(im.typed(im.addressOf(symbols.LiteralOf(im.assembly.File.UserString(in.Token()))), im.Types.String))
	case opcode.Ldtoken:
		im.push(im.loadToken(in))
	case opcode.Sizeof:
		im.push(im.int32(im.typeOperand(in).Storage().Size))
	case opcode.Pop:
		im.pop()
	case opcode.Dup:
		v := im.pop()
		if v.boxed != nil {
			v = im.allocateBox(v)
		}
		v.borrowed = v.kind == structKind && v.parts == nil
		im.stack = append(im.stack, v, v)

	case opcode.Ldarg, opcode.Ldloc:
		im.push(im.loadLocal(im.local(in)))
	case opcode.Ldarga, opcode.Ldloca:
		im.push(scalar(byRefKind, im.local(in).address))
	case opcode.Starg, opcode.Stloc:
		im.storeLocal(im.local(in), im.popForEffect(1)[0])

	case opcode.Br:
		im.settle(im.stack)
		im.Jump(im.successor(in.Target()))
		return false
	case opcode.Brtrue, opcode.Brfalse:
		im.branch(im.test(im.pop(), op == opcode.Brtrue), in)
		return false
	case opcode.Beq, opcode.BneUn, opcode.Bge, opcode.BgeUn, opcode.Bgt, opcode.BgtUn, opcode.Ble, opcode.BleUn, opcode.Blt, opcode.BltUn:
		a, b := im.popTwo()
		im.branch(im.compare(op, a, b), in)
		return false
	case opcode.Switch:
		im.importSwitch(in)
		return false
	case opcode.Ret:
		im.importReturn()
		return false

	case opcode.Throw:
		im.helper(symbols.Throw, im.pop())
		return false
	case opcode.Rethrow:
		im.rethrow()
		return false
	case opcode.Leave:
		im.leave(im.node.block.Try, im.node.handler, im.blocks.At(in.Target()))
		return false
	case opcode.Endfinally:
		im.endFinally()
		return false
	case opcode.Endfilter:
		im.endFilter()
		return false

	case opcode.Call, opcode.Callvirt:
		return im.importCall(in)
	case opcode.Calli:
		return im.importCalli(in)
	case opcode.Jmp:
		im.importJmp(in)
		return false
	case opcode.Newobj:
		m := im.methodOperand(in)
		im.push(im.construct(m, im.popForEffect(len(m.Signature().Params))))
	case opcode.Ldftn:
		im.push(scalar(nativeKind, im.addressOf(symbols.Method{Method: im.constrainStatic(im.methodOperand(in))})))
	case opcode.Ldvirtftn:
		im.push(scalar(nativeKind, im.virtualAddress(im.methodOperand(in), im.checked(im.pop()))))

	case opcode.Arglist:
		invalid("the vararg calling convention is not supported")
	default:
		if !im.importArithmetic(in) && !im.importMemory(in) && !im.importArray(in) {
			im.importObject(in)
		}
	}
	return true
}

func (im *importer) importReturn() {
	var result operand
	t := im.code.Signature().Result
	if !t.IsVoid() {
		result = im.pop()
	}
	im.ret(t, result)
}
