package cil

import "github.com/redline/redline/ir"

// The x86 instructions that touch memory become ordinary loads and stores, which
// the passes understand. Alignment goes unchecked, and stores always use the cache.

func (c *vectorCall) loadElement(address *ir.Value) *ir.Value {
	t, width := c.lane.Scalar()
	return c.Load(t, width, address, 0, 0)
}

func (c *vectorCall) storeElement(address, vector *ir.Value, i int64) {
	_, width := c.lane.Scalar()
	c.Store(width, address, 0, c.Element(c.lane, vector, i), 0)
}

// eachSelected runs do for each of the first count lanes whose top bit is set in mask.
func (c *vectorCall) eachSelected(mask *ir.Value, count int64, do func(i int64)) {
	selected := c.SignBits(c.lane, mask)
	for i := range count {
		c.emitter.when(c.Emit(ir.OpAnd, ir.I32, selected, c.int32(1<<i)), func() { do(i) })
	}
}

// loadSelected replaces the selected ones among the first count lanes of vector.
func (c *vectorCall) loadSelected(vector, mask *ir.Value, count int64, address func(i int64) *ir.Value) *ir.Value {
	result := c.NewVariable(vector.Type)
	c.Set(result, vector)
	c.eachSelected(mask, count, func(i int64) { c.Set(result, c.WithElement(c.lane, c.Get(result), i, c.loadElement(address(i)))) })
	return c.Get(result)
}

func gatherVector(c *vectorCall) *ir.Value {
	vector, mask, first := c.Func.Const(c.result, 0), c.Func.Const(c.result, -1), 0
	if !c.isPointer(0) {
		vector, mask, first = c.args[0], c.args[3], 1
	}
	pointer, indices := c.args[first], c.args[first+1]
	indexLane, _ := laneOf(c.method.Signature().Params[first+1].Args[0])
	scale := c.Extend(ir.I64, ir.Uint32, c.args[len(c.args)-1])
	c.vector, c.lane = c.result, c.resultLane
	count := min(c.count(), int64(indices.Type.Size())/indexLane.Size())
	if count < c.count() {
		vector = c.Do("vmovq", vector)
	}
	return c.loadSelected(vector, mask, count, func(i int64) *ir.Value {
		index := c.Element(indexLane, indices, i)
		if index.Type == ir.I32 {
			index = c.Extend(ir.I64, ir.Int32, index)
		}
		return c.Emit(ir.OpAdd, ir.I64, pointer, c.Emit(ir.OpMul, ir.I64, index, scale))
	})
}

func x86Memory() map[string]vectorRule {
	loadHalf := func(offset int64) vectorRule {
		return func(c *vectorCall) *ir.Value {
			return c.InsertLane(ir.Whole, c.args[0], offset, c.Load(ir.F64, ir.Whole, c.address(1), 0, 0))
		}
	}
	storeHalf := func(offset int64) vectorRule {
		return func(c *vectorCall) *ir.Value {
			c.Store(ir.Whole, c.address(0), 0, c.ExtractLane(ir.F64, ir.Whole, c.args[1], offset), 0)
			return c.args[0]
		}
	}
	storeSelected := func(pointer, mask, vector int) vectorRule {
		return func(c *vectorCall) *ir.Value {
			c.eachSelected(c.args[mask], c.count(), func(i int64) { c.storeElement(c.Offset(c.args[pointer], i*c.lane.Size()), c.args[vector], i) })
			return c.args[0]
		}
	}
	return map[string]vectorRule{
		`LoadVector128 LoadAlignedVector128 LoadDquVector128 LoadAlignedVector128NonTemporal
		LoadVector256 LoadAlignedVector256 LoadDquVector256 LoadAlignedVector256NonTemporal`: loadVector,
		"LoadScalarVector128": func(c *vectorCall) *ir.Value {
			return c.WithElement(c.lane, c.Func.Const(ir.V128, 0), 0, c.loadElement(c.address(0)))
		},
		"BroadcastVector128ToVector256": func(c *vectorCall) *ir.Value {
			half := c.Load(ir.V128, ir.Whole, c.address(0), 0, 0)
			return c.Join(half, half)
		},
		"Store StoreAligned StoreAlignedNonTemporal StoreNonTemporal": func(c *vectorCall) *ir.Value {
			c.NullCheck(c.args[0])
			c.Store(ir.Whole, c.args[0], 0, c.args[1], 0)
			return c.args[0]
		},
		"StoreScalar": func(c *vectorCall) *ir.Value {
			c.storeElement(c.address(0), c.args[1], 0)
			return c.args[0]
		},
		"LoadLow": loadHalf(0), "LoadHigh": loadHalf(8), "StoreLow": storeHalf(0), "StoreHigh": storeHalf(8),
		"MaskStore": storeSelected(0, 1, 2), "MaskMove": storeSelected(2, 1, 0),
		"MaskLoad": func(c *vectorCall) *ir.Value {
			return c.loadSelected(c.Func.Const(c.vector, 0), c.args[1], c.count(), func(i int64) *ir.Value { return c.Offset(c.args[0], i*c.lane.Size()) })
		},
		"GatherVector128 GatherVector256 GatherMaskVector128 GatherMaskVector256": gatherVector,
		"Prefetch0 Prefetch1 Prefetch2 PrefetchNonTemporal":                       func(c *vectorCall) *ir.Value { return c.Emit(ir.OpPrefetch, ir.Void, c.args[0]) },
		"LoadFence StoreFence MemoryFence":                                        func(c *vectorCall) *ir.Value { return c.Emit(ir.OpFence, ir.Void) },
	}
}
