package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
)

// A Waiter is a thread's place in a WaitList. It lives on that thread's stack.
type Waiter struct {
	Thread *Thread
	Key    magic.Address // for the list's owner

	next, previous *Waiter
	listed         bool
}

// A WaitList holds waiters in the order they came. Its owner guards it with a Lock.
type WaitList struct{ first, last *Waiter }

// First returns the longest waiter, or nil.
func (l *WaitList) First() *Waiter { return l.first }

// Next returns the waiter after w, or nil.
func (w *Waiter) Next() *Waiter { return w.next }

// Listed reports whether w is in a list. It needs no lock.
func (w *Waiter) Listed() bool { return magic.LoadVolatile(&w.listed) }

// Add puts the running thread last. It must leave the list before w's frame ends.
func (l *WaitList) Add(waiter *Waiter) {
	w := magic.At[Waiter](magic.AddressOf(waiter))
	w.Thread, w.next, w.previous, w.listed = Current(), nil, l.last, true
	if l.last == nil {
		l.first = w
	} else {
		l.last.next = w
	}
	l.last = w
}

// Remove takes w out, and reports whether it was in. Its thread may then go on at once.
func (l *WaitList) Remove(w *Waiter) bool {
	if !w.listed {
		return false
	}
	if w.previous == nil {
		l.first = w.next
	} else {
		w.previous.next = w.next
	}
	if w.next == nil {
		l.last = w.previous
	} else {
		w.next.previous = w.previous
	}
	magic.StoreVolatile(&w.listed, false)
	return true
}

// Wake takes w out and unparks its thread.
func (l *WaitList) Wake(w *Waiter) {
	thread := w.Thread
	l.Remove(w)
	thread.Unpark()
}

// Expired reports whether machine.Now has reached deadline.
func Expired(deadline int64) bool { return deadline != abi.Forever && machine.Now() >= deadline }

type bucket struct {
	lock    Lock
	waiters WaitList
}

var buckets [256]bucket

func bucketOf(word *uint32) *bucket {
	return &buckets[uint64(magic.AddressOf(word))*0x9E37_79B9_7F4A_7C15>>56]
}

// Wait parks once, unless *word differs from expected. Like Park, it may end early.
func Wait(word *uint32, expected uint32, deadline int64) {
	b := bucketOf(word)
	w := Waiter{Key: magic.AddressOf(word)}
	b.lock.Acquire()
	if magic.LoadVolatile(word) == expected {
		b.waiters.Add(&w)
		b.lock.Release()
		Park(deadline)
		b.lock.Acquire()
		b.waiters.Remove(&w)
	}
	b.lock.Release()
}

// Wake wakes up to count of the threads that Wait on word, the longest waiter first.
func Wake(word *uint32, count int) {
	b := bucketOf(word)
	b.lock.Acquire()
	for w := b.waiters.first; w != nil && count > 0; {
		next := w.next
		if w.Key == magic.AddressOf(word) {
			b.waiters.Wake(w)
			count--
		}
		w = next
	}
	b.lock.Release()
}

// WakeAll wakes every thread that Waits on word.
func WakeAll(word *uint32) { Wake(word, MaxThreads) }
