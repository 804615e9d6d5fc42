package types

import "sync/atomic"

// A lazy value is computed on first use. Racing goroutines may both compute
// it, and agree on the first result. No lock is held, so loading may recurse.
type lazy[T any] struct{ value atomic.Pointer[T] }

func (l *lazy[T]) get(compute func() T) T {
	if p := l.value.Load(); p != nil {
		return *p
	}
	value := compute()
	l.value.CompareAndSwap(nil, &value)
	return *l.value.Load()
}

// A Note holds what a later part of the compiler works out about a member and asks for at every use,
// which is too often for a map. It is computed as a lazy value is.
type Note struct{ value atomic.Value }

// Get returns the note, which compute makes on first use.
func (n *Note) Get(compute func() any) any {
	if n.value.Load() == nil {
		n.value.CompareAndSwap(nil, compute())
	}
	return n.value.Load()
}
