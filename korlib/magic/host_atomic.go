package magic

import (
	"sync/atomic"
	"unsafe"
)

// hostUpdate atomically replaces *p with change(*p), and returns what it held.
func hostUpdate[T any](p *T, change func(T) T) T {
	if unsafe.Sizeof(*p) == 4 {
		return hostUpdateAs(p, change, atomic.LoadUint32, atomic.CompareAndSwapUint32)
	}
	return hostUpdateAs(p, change, atomic.LoadUint64, atomic.CompareAndSwapUint64)
}

func hostUpdateAs[T, W any](p *T, change func(T) T, load func(*W) W, swap func(*W, W, W) bool) T {
	word := (*W)(unsafe.Pointer(p))
	for {
		bits := load(word)
		old := *(*T)(unsafe.Pointer(&bits))
		value := change(old)
		if swap(word, bits, *(*W)(unsafe.Pointer(&value))) {
			return old
		}
	}
}
