package codegen

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/opt"
)

// A view is the opt.Program that a function of some rank sees.
type view struct {
	*worker
	rank    int32
	refused bool
}

func (v *view) Template(callee *ir.Symbol) *opt.Template {
	u := v.load(unitOf(callee))
	if !u.candidate {
		return nil
	}
	if v.rankOf(u) >= v.rank {
		v.refused = true
		return nil
	}
	if v.optimize(u); !u.inlinable {
		return nil
	}
	return u.optimized
}

// A specialization is a template, and the first argument that it is wanted for.
type specialization struct {
	template *opt.Template
	first    *ir.Symbol
}

func (v *view) Specialize(t *opt.Template, first *ir.Symbol) *opt.Template {
	key := specialization{t, first}
	special := v.specialized[key]
	if special == nil {
		v.withCopy(t, func(o *opt.Optimizer, f *ir.Func) {
			o.Specialize(f, first, v)
			special = opt.NewTemplate(f)
		})
		v.specialized[key] = special
	}
	return special
}

func (v *view) NeverReturns(function *ir.Symbol) bool { return v.load(unitOf(function)).neverReturns }

func (v *view) Targets(family any) []opt.Target {
	if v.options.Targets == nil {
		return nil
	}
	targets, ok := v.families.Load(family)
	if !ok {
		targets, _ = v.families.LoadOrStore(family, v.options.Targets(family))
	}
	return targets.([]opt.Target)
}

func (v *view) Read(data *ir.Symbol, offset, size int64, invariant bool) (int64, *ir.Symbol, bool) {
	if data.Signature != nil {
		return 0, nil, false
	}
	u := unitOf(data)
	object := v.object(u)
	if object == nil || object.Section != link.ReadOnly && !((invariant || object.Constant && offset >= headerSize) && object.Section == link.Data) || offset < 0 || offset+size > int64(len(object.Bytes)) {
		return 0, nil, false
	}
	u.indexing.Do(func() {
		u.relocs = slices.SortedFunc(slices.Values(object.Relocs), func(a, b link.Reloc) int { return cmp.Compare(a.Offset, b.Offset) })
	})
	// Find the first relocation that ends after offset.
	i, _ := slices.BinarySearchFunc(u.relocs, offset+1, func(r link.Reloc, end int64) int { return cmp.Compare(int64(r.Offset)+sizeOf(r), end) })
	if i < len(u.relocs) && int64(u.relocs[i].Offset) < offset+size {
		// Images lie low, so the first half of a long address is the whole of it.
		if r := u.relocs[i]; int64(r.Offset) == offset && r.Kind != link.Relative32 && size >= 4 && size <= sizeOf(r) {
			return r.Addend, r.Target, true
		}
		return 0, nil, false
	}
	var word [8]byte
	copy(word[:], object.Bytes[offset:offset+size])
	return int64(binary.LittleEndian.Uint64(word[:])), nil, true
}

// headerSize covers the word of an object that holds its lock.
const headerSize = 8

func sizeOf(r link.Reloc) int64 {
	if r.Kind == link.Absolute64 {
		return 8
	}
	return 4
}
