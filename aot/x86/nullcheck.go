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
	pointer := check.uses[base]
	if !c.isAllocated(pointer) || !faultsOnNull(check) {
		return -1
	}
	for at++; at < limit; at++ {
		in := &c.instructions[at]
		accesses := in.isMemory() && in.op != asm.LEA
		switch {
		case in.kind != plain && in.kind != nothing:
			return -1
		case accesses && in.uses[base] == pointer:
			if faultsOnNull(in) {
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

func faultsOnNull(in *instruction) bool {
	return in.uses[index] == none && in.symbol == nil && 0 <= in.displacement && in.displacement < abi.NullGuardSize
}

// clause is the innermost clause around a site.
func (c *code) clause(in *instruction) *ir.Clause {
	if !in.inTry {
		return nil
	}
	return c.blocks[in.block].source.Clause
}
