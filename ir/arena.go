package ir

// An Arena keeps the memory of finished functions for the next ones to use, since
// fresh memory costs page faults. It is for one goroutine.
type Arena struct {
	values [][]Value
	blocks [][]Block
}

// maxSpareSlabs is ample for one function. Beyond it an Arena would hoard the whole program's memory.
const maxSpareSlabs = 4096

// Recycle takes the memory of f. Nothing may use f's values or blocks afterwards.
func (a *Arena) Recycle(f *Func) {
	if len(a.values) < maxSpareSlabs {
		a.values = append(a.values, f.values.all...)
	}
	if len(a.blocks) < maxSpareSlabs {
		a.blocks = append(a.blocks, f.blocks.all...)
	}
	*f = Func{Symbol: f.Symbol}
}

// slabs are the memory of one function's values, or of its blocks.
type slabs[T any] struct {
	all  [][]T
	rest []T // what is unused of the last
}

// grow adds a slab: the last of spare, or else a new one of size elements.
func (s *slabs[T]) grow(spare *[][]T, size int32) {
	if spare == nil || len(*spare) == 0 {
		s.rest = make([]T, size)
	} else {
		s.rest, *spare = (*spare)[len(*spare)-1], (*spare)[:len(*spare)-1]
		clear(s.rest)
	}
	s.all = append(s.all, s.rest)
}

func (f *Func) growValues() {
	var spare *[][]Value
	if f.Arena != nil {
		spare = &f.Arena.values
	}
	f.values.grow(spare, min(8+f.valueCount/3, 64))
}

func (f *Func) growBlocks() {
	var spare *[][]Block
	if f.Arena != nil {
		spare = &f.Arena.blocks
	}
	f.blocks.grow(spare, min(1+f.blockCount/3, 16))
}
