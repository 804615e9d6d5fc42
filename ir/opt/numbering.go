package opt

import (
	"math/bits"
	"slices"

	"github.com/redline/redline/ir"
)

// A numbering finds an earlier operation that is the same as a new one. It is a
// chained hash table that forgets in the reverse of the order it learned.
type numbering struct {
	buckets []int32 // the latest entry, from 1
	entries []numbered
}

type numbered struct {
	value        *ir.Value
	bucket, next int32
}

func (n *numbering) reset(values int) {
	n.buckets, n.entries = ir.Zeroed(n.buckets, 1<<bits.Len(uint(values/2+8))), n.entries[:0]
}

func (n *numbering) mark() int { return len(n.entries) }

func (n *numbering) forget(mark int) {
	for _, e := range slices.Backward(n.entries[mark:]) {
		n.buckets[e.bucket] = e.next
	}
	n.entries = n.entries[:mark]
}

func (n *numbering) bucket(v *ir.Value) int32 {
	hash := uint64(v.Op) + uint64(v.Int)<<8
	for _, arg := range v.Args {
		// A sum, so that the order of commutative operands does not matter.
		hash += uint64(arg.ID) * uint64(arg.ID+0x3779) << 6
	}
	return int32(hash * 0x9E3779B97F4A7C15 >> 33 & uint64(len(n.buckets)-1))
}

func (n *numbering) find(v *ir.Value) *ir.Value {
	for i := n.buckets[n.bucket(v)]; i != 0; i = n.entries[i-1].next {
		old := n.entries[i-1].value
		if old.Op != v.Op || old.Type != v.Type || old.Width != v.Width || old.Int != v.Int {
			continue
		}
		if slices.Equal(old.Args, v.Args) || v.Op.IsCommutative() && len(v.Args) == 2 && old.Args[0] == v.Args[1] && old.Args[1] == v.Args[0] {
			return old
		}
	}
	return nil
}

func (n *numbering) add(v *ir.Value) {
	bucket := n.bucket(v)
	n.entries = append(n.entries, numbered{v, bucket, n.buckets[bucket]})
	n.buckets[bucket] = int32(len(n.entries))
}

// number returns the first operation that is the same as v, which may be v.
func (n *numbering) number(v *ir.Value) *ir.Value {
	if old := n.find(v); old != nil {
		return old
	}
	n.add(v)
	return v
}
