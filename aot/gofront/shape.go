package gofront

import (
	"go/types"

	"github.com/redline/redline/ir"
)

// sizes lays types out as Go does on amd64, so that the host and the kernel agree on package abi.
func sizes() types.Sizes { return types.SizesFor("gc", "amd64") }

// maxScalarElements is the longest array that is taken apart. A longer one is
// faster to move whole, and is more likely indexed by a variable.
const maxScalarElements = 4

// A shape says how values of a type are held. A small value is a list of
// scalars. A large one is the address of a copy that nothing changes.
type shape struct {
	size, align int64
	large       bool
	scalars     []scalar // of a small value
	fields      []field  // of a struct or a tuple
	hasPointers bool
}

// A scalar is one register's worth of a value.
type scalar struct {
	typ    ir.Type
	width  ir.Width
	offset int64
}

type field struct {
	*shape
	offset      int64
	firstScalar int
}

func (k *Kernel) shapeOf(t types.Type) *shape {
	if s, ok := k.shapes.Load(t); ok {
		return s.(*shape)
	}
	s := k.newShape(t)
	k.shapes.Store(t, s)
	return s
}

func (k *Kernel) newShape(t types.Type) *shape {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return basicShape(types.Default(t).(*types.Basic))
	case *types.Pointer:
		return wordsShape(1, true)
	case *types.Slice:
		return wordsShape(3, true)
	case *types.Array:
		return k.arrayShape(t)
	case *types.Struct:
		return k.structShape(t)
	case *types.Tuple:
		fields := make([]*types.Var, t.Len())
		for i := range fields {
			fields[i] = types.NewField(0, nil, "_", t.At(i).Type(), false)
		}
		return k.structShape(types.NewStruct(fields, nil))
	}
	// A function value is the address of its code. Other types are outside the subset.
	return wordsShape(1, false)
}

func wordsShape(count int64, hasPointers bool) *shape {
	s := &shape{size: 8 * count, align: 8, hasPointers: hasPointers}
	for i := range count {
		s.scalars = append(s.scalars, scalar{typ: ir.I64, offset: 8 * i})
	}
	return s
}

func basicShape(t *types.Basic) *shape {
	one := func(typ ir.Type, width ir.Width) *shape {
		size := int64(width.Size(typ))
		return &shape{size: size, align: size, scalars: []scalar{{typ: typ, width: width}}}
	}
	switch t.Kind() {
	case types.Bool, types.Uint8:
		return one(ir.I32, ir.Uint8)
	case types.Int8:
		return one(ir.I32, ir.Int8)
	case types.Uint16:
		return one(ir.I32, ir.Uint16)
	case types.Int16:
		return one(ir.I32, ir.Int16)
	case types.Int32, types.Uint32:
		return one(ir.I32, ir.Whole)
	case types.Float32:
		return one(ir.F32, ir.Whole)
	case types.Float64:
		return one(ir.F64, ir.Whole)
	case types.String:
		return wordsShape(2, true)
	}
	return wordsShape(1, t.Kind() == types.UnsafePointer)
}

func (k *Kernel) arrayShape(t *types.Array) *shape {
	element := k.shapeOf(t.Elem())
	s := &shape{size: element.size * t.Len(), align: element.align, large: t.Len() > maxScalarElements, hasPointers: element.hasPointers}
	for i := int64(0); i < t.Len() && !s.large; i++ {
		s.include(element, i*element.size)
	}
	return s
}

func (k *Kernel) structShape(t *types.Struct) *shape {
	s := &shape{size: sizes().Sizeof(t), align: sizes().Alignof(t)}
	var variables []*types.Var
	for variable := range t.Fields() {
		variables = append(variables, variable)
	}
	for i, offset := range sizes().Offsetsof(variables) {
		part := k.shapeOf(variables[i].Type())
		s.fields = append(s.fields, field{part, offset, len(s.scalars)})
		s.include(part, offset)
	}
	return s
}

// include adds a field or an element at offset.
func (s *shape) include(part *shape, offset int64) {
	s.hasPointers = s.hasPointers || part.hasPointers
	s.large = s.large || part.large || len(s.scalars)+len(part.scalars) > ir.MaxResults
	if s.large {
		s.scalars = nil
		return
	}
	for _, scalar := range part.scalars {
		scalar.offset += offset
		s.scalars = append(s.scalars, scalar)
	}
}

// types returns the types of the IR values that hold a value.
func (s *shape) types() []ir.Type {
	if s.large {
		return []ir.Type{ir.I64}
	}
	all := make([]ir.Type, len(s.scalars))
	for i, scalar := range s.scalars {
		all[i] = scalar.typ
	}
	return all
}

// signatureOf flattens a signature. Large results are written through an extra first parameter.
func (k *Kernel) signatureOf(t *types.Signature) *ir.Signature {
	signature := &ir.Signature{}
	if results := k.shapeOf(t.Results()); results.large {
		signature.Params = results.types()
	} else {
		signature.Results = results.types()
	}
	if t.Recv() != nil {
		signature.Params = append(signature.Params, k.shapeOf(t.Recv().Type()).types()...)
	}
	for param := range t.Params().Variables() {
		signature.Params = append(signature.Params, k.shapeOf(param.Type()).types()...)
	}
	return signature
}

func basicInfo(t types.Type) types.BasicInfo {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return basic.Info()
	}
	return 0
}

func isString(t types.Type) bool { return basicInfo(t)&types.IsString != 0 }
func isFloat(t types.Type) bool  { return basicInfo(t)&types.IsFloat != 0 }
func isSigned(t types.Type) bool {
	return basicInfo(t)&(types.IsInteger|types.IsUnsigned) == types.IsInteger
}

// elementOf returns what a pointer points to, or what an array, a slice or a string holds.
func elementOf(t types.Type) types.Type {
	if holder, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return holder.Elem()
	}
	return types.Typ[types.Byte]
}
