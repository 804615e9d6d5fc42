package magic

import (
	"sync/atomic"
	"unsafe"
)

// A Word is an integer of 32 or 64 bits.
type Word interface {
	~int32 | ~uint32 | ~int64 | ~uint64 | ~int | ~uint | ~uintptr
}

// CompareExchange stores value in *p if that holds expected, and returns what
// it held. T is a Word or a pointer. Like every atomic operation, it is a full fence.
//
//redline:intrinsic
func CompareExchange[T comparable](p *T, expected, value T) T {
	return hostUpdate(p, func(old T) T {
		if old == expected {
			return value
		}
		return old
	})
}

// Exchange stores value in *p and returns what it held. T is a Word or a pointer.
//
//redline:intrinsic
func Exchange[T comparable](p *T, value T) T { return hostUpdate(p, func(T) T { return value }) }

// ExchangeAdd adds addend to *p and returns what it held before.
//
//redline:intrinsic
func ExchangeAdd[T Word](p *T, addend T) T {
	if unsafe.Sizeof(addend) == 4 {
		return T(atomic.AddUint32((*uint32)(unsafe.Pointer(p)), uint32(addend))) - addend
	}
	return T(atomic.AddUint64((*uint64)(unsafe.Pointer(p)), uint64(addend))) - addend
}

// Fence completes every earlier access before any later one starts.
//
//redline:intrinsic
func Fence() { new(atomic.Int32).Add(0) }
