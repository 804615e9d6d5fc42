package ir

// A Builder appends operations to a Func, for front ends.
type Builder struct {
	Func   *Func
	Block  *Block  // where operations go
	Clause *Clause // the innermost try around them
	Pos    Pos

	params    []*Value
	variables Variables
}

// NewBuilder starts a body for symbol, in its entry block.
func NewBuilder(symbol *Symbol) *Builder {
	b := new(Builder)
	b.Reset(symbol)
	return b
}

// Reset starts another body, in the memory of the last.
func (b *Builder) Reset(symbol *Symbol) {
	if b.Func == nil {
		b.Func = new(Func)
	}
	f := b.Func
	f.Reset(symbol)
	b.Block, b.Clause, b.Pos, b.params = f.Blocks[0], nil, Pos{}, f.NewList(len(symbol.Signature.Params))
	b.variables.Func = f
	b.variables.forget()
	for i, t := range symbol.Signature.Params {
		param := b.append(f.NewValue(OpParam, t))
		param.Int = int64(i)
		b.params = append(b.params, param)
	}
}

// Params returns the function's parameters.
func (b *Builder) Params() []*Value { return b.params }

func (b *Builder) append(v *Value) *Value {
	v.Block, v.Pos = b.Block, b.Pos
	b.Block.Values = append(b.Block.Values, v)
	return v
}

// Emit appends an operation that cannot throw and needs only its operands. A
// pure one is simplified first, so the result may be a constant or an older value.
func (b *Builder) Emit(op Op, t Type, args ...*Value) *Value {
	return b.appendFolded(b.Func.NewValue(op, t, args...))
}

func (b *Builder) appendFolded(v *Value) *Value {
	if simpler := b.Func.Fold(v); simpler != v {
		return simpler
	}
	return b.append(v)
}

// Extend gives the low width of value, extended to t.
func (b *Builder) Extend(t Type, width Width, value *Value) *Value {
	v := b.Func.NewValue(OpExtend, t, value)
	v.Width = width
	return b.appendFolded(v)
}

// Offset gives address plus offset.
func (b *Builder) Offset(address *Value, offset int64) *Value {
	if offset == 0 {
		return address
	}
	return b.Emit(OpAdd, I64, address, b.Func.Const(I64, offset))
}

// Load reads a t from address plus offset.
func (b *Builder) Load(t Type, width Width, address *Value, offset int64, flags ValueFlags) *Value {
	v := b.Func.NewValue(OpLoad, t, address)
	v.Width, v.Int, v.Flags = width, offset, flags
	return b.appendFolded(v)
}

// Store writes value to address plus offset.
func (b *Builder) Store(width Width, address *Value, offset int64, value *Value, flags ValueFlags) {
	v := b.Func.NewValue(OpStore, Void, address, value)
	v.Width, v.Int, v.Flags = width, offset, flags
	b.appendFolded(v)
}

// Move copies size bytes.
func (b *Builder) Move(to, from *Value, size int64) {
	b.append(b.Func.NewValue(OpMove, Void, to, from)).Int = size
}

// Zero clears size bytes.
func (b *Builder) Zero(address *Value, size int64) {
	b.append(b.Func.NewValue(OpZero, Void, address)).Int = size
}

// Atomic appends an OpCompareExchange, OpExchange or OpExchangeAdd.
func (b *Builder) Atomic(op Op, t Type, width Width, args ...*Value) *Value {
	v := b.append(b.Func.NewValue(op, t, args...))
	v.Width = width
	return v
}

// Caught gives one of the words that the unwinder hands to the current block, a pad.
func (b *Builder) Caught(word int) *Value {
	v := b.append(b.Func.NewValue(OpCaught, I64))
	v.Int = int64(word)
	return v
}

// Call calls a function and returns its results.
func (b *Builder) Call(callee *Symbol, args ...*Value) []*Value {
	return b.CallIndirect(callee.Signature, b.Func.Address(callee, 0), args...)
}

// CallIndirect calls the function at target and returns its results.
func (b *Builder) CallIndirect(signature *Signature, target *Value, args ...*Value) []*Value {
	call := b.newCall(signature, target, args)
	b.appendThrowing(call)
	results := b.Func.lists.take(len(signature.Results))
	for i, t := range signature.Results {
		results[i] = b.append(b.Func.NewValue(OpResult, t, call))
		results[i].Int = int64(i)
	}
	return results
}

func (b *Builder) newCall(signature *Signature, target *Value, args []*Value) *Value {
	call := b.Func.NewValue(OpCall, Void)
	call.Args = appendEach(append(b.Func.argumentSpace(call, 1+len(args)), target), args)
	call.Aux = signature
	return call
}

// Check calls failure, which does not return, if failed is not zero.
func (b *Builder) Check(failed *Value, failure *Symbol) {
	if failed.IsConst(0) {
		return
	}
	check := b.Func.NewValue(OpCheck, Void, failed)
	check.Aux = failure
	b.appendThrowing(check)
}

// NullCheck throws if address is in the null guard.
func (b *Builder) NullCheck(address *Value) {
	if !address.IsNonNull() {
		b.appendThrowing(b.Func.NewValue(OpNullCheck, Void, address))
	}
}

// PointerCheck is NullCheck for an unmanaged pointer, which can be in the null guard without being zero.
func (b *Builder) PointerCheck(address *Value) {
	if !address.IsNonNull() {
		check := b.Func.NewValue(OpNullCheck, Void, address)
		check.Int = 1
		b.appendThrowing(check)
	}
}

// appendThrowing gives v its exception edges, and moves on to its normal path.
func (b *Builder) appendThrowing(v *Value) {
	b.append(v)
	if b.Clause == nil || !v.MayThrow() {
		return
	}
	invoke, next := b.Block, b.Func.NewBlock()
	next.Cold = invoke.Cold
	invoke.Clause = b.Clause
	b.end(Invoke, nil, next)
	for pad := range b.Clause.Pads {
		invoke.AddEdge(pad)
	}
	b.variables.Continue(invoke, next)
	b.Block = next
}

// NewPad makes the landing pad of clause. It must exist before anything in the try.
func (b *Builder) NewPad(clause *Clause) *Block {
	clause.Pad = b.Func.NewBlock()
	clause.Pad.Handles = clause
	return clause.Pad
}

func (b *Builder) end(kind BlockKind, controls []*Value, succs ...*Block) {
	b.Block.Kind, b.Block.Controls, b.Block.Pos = kind, appendEach(b.Block.Controls[:0], controls), b.Pos
	for _, succ := range succs {
		b.Block.AddEdge(succ)
	}
}

// Jump ends the current block. A block that is never ended is Unreachable.
func (b *Builder) Jump(to *Block) { b.end(Jump, nil, to) }

// Branch ends the current block with a choice.
func (b *Builder) Branch(condition *Value, ifTrue, ifFalse *Block) {
	b.end(Branch, []*Value{condition}, ifTrue, ifFalse)
}

// Switch ends the current block with a jump to cases[index].
func (b *Builder) Switch(index *Value, otherwise *Block, cases []*Block) {
	b.end(Switch, []*Value{index}, append([]*Block{otherwise}, cases...)...)
}

// Return ends the current block and the function.
func (b *Builder) Return(results ...*Value) { b.end(Return, results) }

// TailCall ends the current block with a call that replaces the frame.
func (b *Builder) TailCall(signature *Signature, target *Value, args ...*Value) {
	b.append(b.newCall(signature, target, args))
	b.end(TailCall, nil)
}

// NewVariable returns a variable that is zero until it is set.
func (b *Builder) NewVariable(t Type) Variable { return b.variables.New(t) }

// Get reads a variable. Blocks may be filled in any order, each from start to end.
func (b *Builder) Get(variable Variable) *Value { return b.variables.Get(b.Block, variable) }

// Set assigns a variable.
func (b *Builder) Set(variable Variable, value *Value) { b.variables.Set(b.Block, variable, value) }

// Finish removes unreachable blocks, places the phis of variables, and returns the function.
func (b *Builder) Finish() *Func {
	b.Func.RemoveUnreachable()
	b.variables.Resolve()
	return b.Func
}
