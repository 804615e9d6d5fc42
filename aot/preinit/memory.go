package preinit

import (
	"encoding/binary"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

const wordSize = 8

// A block is an object, a static field, a slot of a frame, or anything else with an address.
type block struct {
	symbol   *ir.Symbol  // once it has one
	object   *types.Type // if it is an object
	bytes    []byte      // as many as are known
	pointers map[int]value
	// Only the constructor's own blocks are writable. Another can be read if it
	// is constant, since the program may have changed the rest by now.
	writable, constant bool
}

func newBlock(size int) *block {
	return &block{bytes: make([]byte, size), pointers: map[int]value{}, writable: true}
}

func (m *machine) blockOf(symbol *ir.Symbol) *block {
	b := m.known[symbol]
	if b != nil {
		return b
	}
	b = &block{symbol: symbol}
	m.known[symbol] = b
	switch origin := symbol.Origin.(type) {
	case symbols.Literal:
		b.object, b.bytes, b.constant = m.table.Types.String, origin.Bytes(), true
	case symbols.Singleton:
		b.object = origin.Type
	case symbols.Frozen:
		m.adopt(b, origin.Contents)
	case symbols.Static:
		m.openStatic(b, origin.Field)
	}
	return b
}

func (m *machine) openStatic(b *block, field *types.Field) {
	size := field.Type().Storage().Size
	switch data := field.Data(); {
	case data != nil:
		b.bytes, b.constant = data, field.IsConstantData()
	case field.Owner == m.running[len(m.running)-1]:
		require(size <= maxBytes)
		b.bytes, b.pointers, b.writable = make([]byte, size), map[int]value{}, true
		m.own[field] = b
	case isReadOnly(field):
		if contents := m.statics(field.Owner, m.running)[field]; contents != nil {
			m.adopt(b, contents)
		}
	}
}

// adopt fills b with what another constructor left.
func (m *machine) adopt(b *block, contents *symbols.Contents) {
	b.object, b.bytes, b.constant, b.pointers = contents.Type, contents.Bytes, contents.Constant, map[int]value{}
	for _, pointer := range contents.Pointers {
		b.pointers[pointer.Offset] = value{bits: pointer.Addend, base: m.blockOf(pointer.Target)}
	}
}

// span returns size bytes from offset. An object's header is not for reading or writing.
func (b *block) span(offset, size int64) []byte {
	require(b != nil && offset >= 0 && size >= 0 && offset+size <= int64(len(b.bytes)) && (b.object == nil || offset >= abi.FieldsOffset))
	return b.bytes[offset : offset+size]
}

// pointersIn yields the offset of each pointer in a range, which must not cut one in two.
func (b *block) pointersIn(offset, size int64, visit func(at int)) {
	for at := offset &^ (wordSize - 1); len(b.pointers) > 0 && at < offset+size; at += wordSize {
		if _, ok := b.pointers[int(at)]; ok {
			require(offset <= at && at+wordSize <= offset+size)
			visit(int(at))
		}
	}
}

func (b *block) overwrite(offset, size int64) []byte {
	bytes := b.span(offset, size)
	require(b.writable)
	b.pointersIn(offset, size, func(at int) { delete(b.pointers, at) })
	return bytes
}

func (b *block) store(offset, size int64, v value) {
	bytes := b.overwrite(offset, size)
	if v.vector != nil {
		copy(bytes, v.vector[:])
		return
	}
	if v.base != nil {
		require(size == wordSize && offset%wordSize == 0)
		b.pointers[int(offset)], v.bits = v, 0
	}
	copy(bytes, binary.LittleEndian.AppendUint64(nil, uint64(v.bits)))
}

func (m *machine) load(v *ir.Value, address value) value {
	b, offset, size := address.base, address.bits+v.Int, int64(v.Width.Size(v.Type))
	invariant := v.Flags&ir.Invariant != 0
	require(b != nil)
	if b.object != nil && offset == 0 && invariant {
		return value{base: m.blockOf(m.table.Of(symbols.Descriptor{Type: b.object}))}
	}
	require(b.writable || b.constant || invariant)
	var bytes ir.VectorBytes
	copy(bytes[:], b.span(offset, size))
	result := value{bits: v.Type.Normalize(v.Width.Extend(int64(binary.LittleEndian.Uint64(bytes[:]))))}
	if v.Type.IsVector() {
		result = value{vector: new(bytes)}
	}
	b.pointersIn(offset, size, func(at int) { result = b.pointers[at] })
	require(result.base == nil || v.Type == ir.I64)
	return result
}

func move(to, from value, size int64) {
	source := append([]byte(nil), from.base.span(from.bits, size)...)
	require(from.base.writable || from.base.constant)
	pointers := map[int64]value{}
	from.base.pointersIn(from.bits, size, func(at int) { pointers[int64(at)-from.bits] = from.base.pointers[at] })
	copy(to.base.overwrite(to.bits, size), source)
	for offset, pointer := range pointers {
		to.base.store(to.bits+offset, wordSize, pointer)
	}
}
