package gofront

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
)

// temporary returns the address of a new slot.
func (l *lowering) temporary(s *shape) *ir.Value {
	return l.Func.SlotAddress(l.Func.NewSlot(int32(max(s.size, 1)), int32(s.align)), 0)
}

func (l *lowering) zero(s *shape) value {
	if s.large {
		address := l.temporary(s)
		l.Zero(address, s.size)
		return value{address}
	}
	v := make(value, len(s.scalars))
	for i, scalar := range s.scalars {
		v[i] = l.Func.Const(scalar.typ, 0)
	}
	return v
}

func (l *lowering) load(s *shape, address *ir.Value, offset int64, flags ir.ValueFlags) value {
	if s.large {
		copied := l.temporary(s)
		l.Move(copied, l.Offset(address, offset), s.size)
		return value{copied}
	}
	v := make(value, len(s.scalars))
	for i, scalar := range s.scalars {
		v[i] = l.Load(scalar.typ, scalar.width, address, offset+scalar.offset, flags)
	}
	return v
}

func (l *lowering) store(s *shape, address *ir.Value, offset int64, v value, flags ir.ValueFlags) {
	if s.large {
		l.Move(l.Offset(address, offset), v[0], s.size)
	}
	for i, scalar := range s.scalars {
		l.Store(scalar.width, address, offset+scalar.offset, v[i], flags)
	}
}

// clear zeroes the value at address.
func (l *lowering) clear(s *shape, address *ir.Value) {
	if s.large {
		l.Zero(address, s.size)
	} else {
		l.store(s, address, 0, l.zero(s), 0)
	}
}

func (l *lowering) lowerStore(store *ssa.Store) {
	s, address := l.shapeOf(store.Val.Type()), l.scalar(store.Addr)
	if c, ok := store.Val.(*ssa.Const); ok && c.Value == nil {
		l.clear(s, address)
	} else {
		l.store(s, address, 0, l.value(store.Val), 0)
	}
}

func (l *lowering) lowerAlloc(local *ssa.Alloc) *ir.Value {
	if first := firstCopy(local); first != local {
		return l.scalar(first)
	}
	s := l.shapeOf(elementOf(local.Type()))
	address := l.temporary(s)
	l.clear(s, address)
	return address
}

func (l *lowering) lowerLoad(load *ssa.UnOp) value {
	s, address := l.shapeOf(load.Type()), l.scalar(load.X)
	if s.large && (l.isReadOnly(address) || usedBeforeAnyWrite(load)) {
		return value{address}
	}
	return l.load(s, address, 0, 0)
}

func (l *lowering) isReadOnly(address *ir.Value) bool {
	if address.Op != ir.OpAddress {
		return false
	}
	object := l.Object(address.Symbol())
	return object != nil && object.Section == link.ReadOnly
}

// usedBeforeAnyWrite reports whether a large value can be read where it lies, without a copy.
func usedBeforeAnyWrite(load *ssa.UnOp) bool {
	users, all := *load.Referrers(), load.Block().Instrs
	if len(users) != 1 {
		return len(users) == 0
	}
	for _, next := range all[slices.Index(all, ssa.Instruction(load))+1:] {
		switch next := next.(type) {
		case *ssa.Store:
			return next == users[0] && !mayOverlap(next.Addr) && !mayOverlap(load.X)
		case *ssa.Return, *ssa.Index:
			if next == users[0] {
				return true
			}
		case *ssa.Call:
			if !isIntrinsicAt(next) {
				return false
			}
		case *ssa.Alloc:
			return false
		}
	}
	return false
}

// mayOverlap reports whether an array may be a window into another, which a move does not allow for.
func mayOverlap(pointer ssa.Value) bool {
	_, ok := pointer.(*ssa.SliceToArrayPointer)
	return ok
}

func isIntrinsicAt(call *ssa.Call) bool {
	callee := call.Call.StaticCallee()
	return callee != nil && baseName(callee) == "magic.At"
}

// field takes a part of a struct or a tuple.
func (l *lowering) field(v value, s *shape, index int) value {
	f := s.fields[index]
	switch {
	case !s.large:
		return v[f.firstScalar:][:len(f.scalars)]
	case f.large:
		return value{l.Offset(v[0], f.offset)}
	}
	return l.load(f.shape, v[0], f.offset, 0)
}

// inMemory returns the address of a copy of v.
func (l *lowering) inMemory(v value, s *shape) *ir.Value {
	if s.large {
		return v[0]
	}
	address := l.temporary(s)
	l.store(s, address, 0, v, 0)
	return address
}

// A sequence is the elements of an array, a slice or a string.
type sequence struct {
	start, length, capacity *ir.Value
	elementSize             int64
}

func (l *lowering) sequenceOf(x ssa.Value) sequence {
	v := l.value(x)
	array := func(address *ir.Value, t *types.Array) sequence {
		return sequence{address, l.word(t.Len()), l.word(t.Len()), l.shapeOf(t.Elem()).size}
	}
	switch t := x.Type().Underlying().(type) {
	case *types.Pointer:
		return array(v[0], t.Elem().Underlying().(*types.Array))
	case *types.Array:
		return array(l.inMemory(v, l.shapeOf(t)), t)
	case *types.Slice:
		return sequence{v[pointerPart], v[lengthPart], v[capacityPart], l.shapeOf(t.Elem()).size}
	}
	return sequence{v[pointerPart], v[lengthPart], v[lengthPart], 1}
}

// bytes returns the size of count elements of s.
func (l *lowering) bytes(s sequence, count *ir.Value) *ir.Value {
	return l.Emit(ir.OpMul, ir.I64, count, l.word(s.elementSize))
}

// index widens an integer to a word. A negative one is then out of every range.
func (l *lowering) index(v ssa.Value) *ir.Value {
	return l.convert(l.scalar(v), v.Type(), types.Typ[types.Int])
}

func (l *lowering) elementAddress(x, index ssa.Value) *ir.Value {
	s, i := l.sequenceOf(x), l.index(index)
	l.checkBounds(ir.OpLeU, s.length, i)
	return l.Emit(ir.OpAdd, ir.I64, s.start, l.bytes(s, i))
}

func (l *lowering) lowerSlice(slice *ssa.Slice) value {
	s := l.sequenceOf(slice.X)
	low, high, limit := l.word(0), s.length, s.capacity
	if slice.Max != nil {
		limit = l.index(slice.Max)
		l.checkBounds(ir.OpLtU, s.capacity, limit)
	}
	if slice.High != nil {
		high = l.index(slice.High)
		l.checkBounds(ir.OpLtU, limit, high)
	}
	if slice.Low != nil {
		low = l.index(slice.Low)
		l.checkBounds(ir.OpLtU, high, low)
	}
	v := value{l.Emit(ir.OpAdd, ir.I64, s.start, l.bytes(s, low)), l.Emit(ir.OpSub, ir.I64, high, low)}
	if isString(slice.Type()) {
		return v
	}
	return append(v, l.Emit(ir.OpSub, ir.I64, limit, low))
}

// checkBounds stops the kernel if a predicate holds.
func (l *lowering) checkBounds(failed ir.Op, a, b *ir.Value) {
	if !l.function.pragmas.has(noBounds) {
		l.check(l.Emit(failed, ir.I32, a, b), boundsCheckFailed)
	}
}

func (l *lowering) check(failed *ir.Value, failure string) {
	if failed.Op == ir.OpConst && failed.Int == 0 {
		return
	}
	if symbol := l.support(failure); symbol != nil {
		l.Check(failed, symbol)
	}
}
