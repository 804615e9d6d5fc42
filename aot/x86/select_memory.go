package x86

import (
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

const (
	// maxDisplacement leaves room for the sums of a few, a frame offset, or a symbol's address.
	maxDisplacement = 1 << 24
	// maxUnrolled is the largest block of memory that is moved or cleared without a loop.
	maxUnrolled = 256
)

func isSmall(n int64) bool { return -maxDisplacement < n && n < maxDisplacement }

func isDisplacement(v *ir.Value) bool { return v.Op == ir.OpConst && isSmall(v.Int) }

// memory gives the place at pointer plus displacement.
func (s *selector) memory(pointer *ir.Value, displacement int64) source {
	if !isSmall(displacement) {
		return source{address{scale: 1}, s.variable(pointer), s.number(ir.I64, displacement)}
	}
	pointer = s.peel(pointer, 1, &displacement)
	if pointer.Op == ir.OpAdd && s.isNear(pointer) && !isDisplacement(pointer.Args[1]) {
		return s.sum(pointer.Args[0], pointer.Args[1], displacement)
	}
	return s.based(pointer, displacement)
}

// peel moves the constants that are added to v into displacement. It leaves a
// phi's increment alone, which would otherwise be live together with the phi.
func (s *selector) peel(v *ir.Value, scale uint8, displacement *int64) *ir.Value {
	for v.Op == ir.OpAdd && isDisplacement(v.Args[1]) && (v.Args[0].Op != ir.OpPhi || s.values[v.ID].uses == 1) {
		total := *displacement + v.Args[1].Int*int64(scale)
		if !isSmall(total) {
			break
		}
		v, *displacement = v.Args[0], total
	}
	return v
}

// scaled splits v into an index and a scale.
func (s *selector) scaled(v *ir.Value) (*ir.Value, uint8) {
	if (v.Op == ir.OpShl || v.Op == ir.OpMul) && v.Args[1].Op == ir.OpConst && s.isNear(v) {
		switch n := v.Args[1].Int; {
		case v.Op == ir.OpShl && 1 <= n && n <= 3:
			return v.Args[0], 1 << n
		case v.Op == ir.OpMul && (n == 2 || n == 4 || n == 8):
			return v.Args[0], uint8(n)
		}
	}
	return v, 1
}

// sum gives the place at x plus y plus displacement.
func (s *selector) sum(x, y *ir.Value, displacement int64) source {
	if isDisplacement(x) {
		x, y = y, x
	}
	if _, scale := s.scaled(x); isDisplacement(y) && scale == 1 {
		return s.memory(x, displacement+y.Int)
	}
	x, y = s.peel(x, 1, &displacement), s.peel(y, 1, &displacement)
	if _, scale := s.scaled(x); scale > 1 || y.Block == nil && x.Block != nil {
		x, y = y, x
	}
	y, scale := s.scaled(y)
	y = s.peel(y, scale, &displacement)
	place := s.based(x, displacement)
	place.index, place.scale = s.variable(y), scale
	return place
}

func (s *selector) based(pointer *ir.Value, displacement int64) source {
	place := indirect(none, int32(displacement))
	switch total := pointer.Int + displacement; {
	case pointer.Op == ir.OpConst && isSmall(pointer.Int):
		place.displacement = int32(total)
	case pointer.Op == ir.OpAddress && total >= 0 && isSmall(total):
		place.displacement, place.symbol = int32(total), pointer.Symbol()
	case pointer.Op == ir.OpSlotAddress:
		place.displacement, place.slot, place.base = int32(total), s.frame.slotFor(pointer.Slot()), framePointer
	default:
		place.base = s.variable(pointer)
	}
	return place
}

func (place source) plus(offset int64) source {
	place.displacement += int32(offset)
	return place
}

func (s *selector) selectMemory(v *ir.Value) {
	if v.HasEffect() {
		s.sticky |= ordered
	}
	switch v.Op {
	case ir.OpLoad:
		from := s.memory(v.Args[0], v.Int)
		if root := v.Args[0].Op; from.index == none && (root == ir.OpParam || root == ir.OpLoad || root == ir.OpResult) {
			s.sticky |= unrelated
		}
		s.load(s.result(v), v.Type, v.Width, from)
	case ir.OpStore:
		if !s.modifyInPlace(v) {
			s.store(s.memory(v.Args[0], v.Int), v.Width, v.Args[1])
		}
	case ir.OpMove:
		s.selectMove(v)
	case ir.OpZero:
		s.selectZero(v)
	case ir.OpCompareExchange, ir.OpExchange, ir.OpExchangeAdd:
		s.selectAtomic(v)
	case ir.OpFence:
		// A locked instruction orders ordinary memory as MFENCE does, and is faster.
		s.withImmediate(asm.OR, asm.Long, indirect(stackPointer, 0), asm.Immediate(0)).flags |= locked
	case ir.OpPrefetch:
		s.plain(asm.PREFETCHT0, asm.Byte, shape{asSource}, none, none, s.memory(v.Args[0], 0))
	case ir.OpStackAllocate:
		start := len(s.bindings)
		s.bind(v.Args[0], probeRegister)
		in := s.add(stackAllocate)
		in.result, in.resultRegister = s.result(v), probeRegister
		s.constrain(in, start, 0)
		s.frame.grows = true
	case ir.OpKeepAlive:
		if v.Args[0].Block != nil {
			s.add(nothing).uses[base] = s.variable(v.Args[0])
		}
	}
}

func (s *selector) load(result variable, t ir.Type, width ir.Width, from source) {
	if t.IsInteger() {
		s.extend(result, t, width, from)
	} else {
		s.unary(vectorMove(t), sizeOf(t), result, from)
	}
}

// vectorMove is the instruction that moves a t between memory and a vector register.
func vectorMove(t ir.Type) asm.Op {
	if t.IsVector() {
		return asm.VMOVUPS
	}
	return asm.VMOVS
}

func (s *selector) store(to source, width ir.Width, value *ir.Value) {
	size := asm.Size(width.Size(value.Type))
	if _, ok := immediate(value); ok || value.Type.IsInteger() {
		s.modify(asm.MOV, size, to, value)
	} else {
		s.storeVariable(vectorMove(value.Type), size, to, s.variable(value))
	}
}

func (s *selector) storeVariable(op asm.Op, size asm.Size, to source, value variable) {
	s.plain(op, size, shape{asSource, asFirst}, none, value, to)
}

// modify is to = to op value.
func (s *selector) modify(op asm.Op, size asm.Size, to source, value *ir.Value) {
	if right, ok := immediate(value); ok && (size >= asm.Long || value.Op == ir.OpConst) {
		s.withImmediate(op, size, to, right)
	} else {
		s.storeVariable(op, size, to, s.variable(value))
	}
}

// modifyInPlace selects a store as one instruction with the load and arithmetic before it, if it can.
func (s *selector) modifyInPlace(store *ir.Value) bool {
	value := store.Args[1]
	size := store.Width.Size(value.Type)
	if s.absorbs(value, ir.OpExtend) && value.Width.Size(value.Type) >= size {
		value = value.Args[0]
	}
	op := twoOperand(value.Op)
	if op == 0 || value.Type.IsFloat() || !s.absorbs(value, value.Op) {
		return false
	}
	for i, load := range value.Args {
		state := &s.values[load.ID]
		if load.Op != ir.OpLoad || load.Args[0] != store.Args[0] || load.Int != store.Int ||
			load.Width.Size(load.Type) != size || state.uses != 1 || i == 1 && op == asm.SUB {
			continue
		}
		if load.Flags&ir.Volatile == 0 && state.epoch == s.epoch {
			// It moves here like any other load.
		} else if state.access+1 == s.values[store.ID].access {
			state.computed = true
		} else {
			continue
		}
		s.modify(op, asm.Size(size), s.memory(store.Args[0], store.Int), value.Args[1-i])
		return true
	}
	return false
}

// pieces divides size bytes into accesses, the largest first, so that no aligned word is torn.
func pieces(size int64, largest asm.Size) func(yield func(offset int64, size asm.Size) bool) {
	return func(yield func(int64, asm.Size) bool) {
		offset := int64(0)
		for piece := largest; piece > 0; piece /= 2 {
			for ; offset+int64(piece) <= size; offset += int64(piece) {
				if !yield(offset, piece) {
					return
				}
			}
		}
	}
}

// widestMove keeps small structs to narrow accesses, which more often find
// their bytes in one recent store.
func widestMove(size int64) asm.Size {
	if size > 64 {
		return asm.YMM
	}
	return asm.XMM
}

func (s *selector) selectMove(v *ir.Value) {
	done := s.bulk(bulkMove, v)
	if done == v.Int {
		return
	}
	to, from := s.memory(v.Args[0], done), s.memory(v.Args[1], done)
	for offset, size := range pieces(v.Int-done, widestMove(v.Int-done)) {
		load, store, carrier := asm.VMOVUPS, asm.VMOVUPS, vectorScratch
		if size < asm.XMM {
			load, store, carrier = asm.MOV, asm.MOV, s.newVariable(ir.I64)
		}
		s.unary(load, size, carrier, from.plus(offset))
		s.storeVariable(store, size, to.plus(offset), carrier)
	}
}

func (s *selector) selectZero(v *ir.Value) {
	done := s.bulk(bulkZero, v)
	if done == v.Int {
		return
	}
	to := s.memory(v.Args[0], done)
	if v.Int-done >= int64(asm.XMM) {
		s.threeOperand(asm.VXORPS, asm.XMM, vectorScratch, vectorScratch, direct(vectorScratch)).flags &^= ordered
	}
	for offset, size := range pieces(v.Int-done, widestMove(v.Int-done)) {
		if size >= asm.XMM {
			s.storeVariable(asm.VMOVUPS, size, to.plus(offset), vectorScratch)
		} else {
			s.withImmediate(asm.MOV, size, to.plus(offset), asm.Immediate(0))
		}
	}
}

// bulk covers most of a large OpMove or OpZero with a loop, and returns how many bytes.
func (s *selector) bulk(k kind, v *ir.Value) int64 {
	if v.Int <= maxUnrolled {
		return 0
	}
	start, size := len(s.bindings), v.Int&^(bulkStep-1)
	s.bind(v.Args[0], bulkTo)
	if k == bulkMove {
		s.bind(v.Args[1], bulkFrom)
	}
	in := s.add(k)
	in.immediate = asm.Immediate(size)
	s.constrain(in, start, only(bulkOffset))
	return size
}

func (s *selector) selectAtomic(v *ir.Value) {
	size, old := asm.Size(v.Width.Size(v.Type)), s.result(v)
	if v.Width != ir.Whole {
		old = s.newVariable(v.Type)
	}
	if v.Op == ir.OpCompareExchange {
		start := len(s.bindings)
		s.bind(v.Args[0], asm.R11)
		s.bind(v.Args[1], asm.RAX)
		s.bind(v.Args[2], asm.RDX)
		in := s.plain(asm.CMPXCHG, size, shape{asSource, asFirst}, old, variable(asm.RDX), indirect(variable(asm.R11), 0))
		in.flags |= locked
		in.resultRegister = asm.RAX
		s.constrain(in, start, 0)
	} else {
		in := s.binary(asm.XCHG, size, old, s.variable(v.Args[1]), s.memory(v.Args[0], 0))
		in.shape = shape{asSource, asResult}
		if v.Op == ir.OpExchangeAdd {
			in.op = asm.XADD
			in.flags |= locked
		}
	}
	if v.Width != ir.Whole {
		s.extend(s.result(v), v.Type, v.Width, direct(old))
	}
}
