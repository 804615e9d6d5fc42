package x86

import (
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// nullCheckReach is how many instructions a null check may move down.
const nullCheckReach = 12

// foldNullChecks hands each null check to the next access through the same
// pointer, if nothing that can be observed lies between. In a try that access is
// in the next block, and the boundary moves to just after it: the exception edges
// still leave from the instruction that faults.
func (c *code) foldNullChecks() {
	for i := range c.blocks {
		b := &c.blocks[i]
		for at := b.start; at < b.end; at++ {
			in := &c.instructions[at]
			in.block = int32(i)
			if in.kind != nullCheck {
				continue
			}
			limit := b.end
			if in.inTry && c.edges[b.successors.start].to == int32(i+1) {
				limit = c.blocks[i+1].end
			}
			carrier := c.findCarrier(at, min(limit, at+nullCheckReach))
			if carrier < 0 {
				continue
			}
			access := &c.instructions[carrier]
			access.flags |= faults | ordered
			access.position, access.inTry = in.position, in.inTry
			if in.inTry {
				b.end, c.blocks[i+1].start = carrier+1, carrier+1
			}
			*in = instruction{kind: nothing, block: in.block}
		}
	}
}

// findCarrier returns the position of the access that can do the null check at
// the position given, or -1.
func (c *code) findCarrier(at, limit int32) int32 {
	check := &c.instructions[at]
	for at++; at < limit; at++ {
		in := &c.instructions[at]
		accesses := in.isMemory() && in.op != asm.LEA && in.op != asm.PREFETCHT0
		switch {
		case in.kind != plain && in.kind != nothing && in.kind != duplicate, in.flags&constrained != 0 && accesses:
			return -1
		case accesses && in.uses[base] == check.uses[base] && in.uses[index] == check.uses[index]:
			if faultsLike(in, check) {
				return at
			}
			return -1
		case in.flags&ordered != 0:
			return -1
		case accesses && in.flags&unrelated == 0 && (in.uses[base].isVirtual() || in.uses[index] != none):
			return -1
		}
	}
	return -1
}

// faultsLike reports whether an access with the same registers as check is in the guard whenever that is at null.
func faultsLike(in, check *instruction) bool {
	distance := in.displacement - check.displacement
	return in.scale == check.scale && in.symbol == check.symbol && in.slot == check.slot && 0 <= distance && distance < abi.NullGuardSize
}

// clause is the innermost clause around a site.
func (c *code) clause(in *instruction) *ir.Clause {
	if !in.inTry {
		return nil
	}
	return c.blocks[in.block].source.Clause
}
