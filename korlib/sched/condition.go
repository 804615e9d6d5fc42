package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// A Condition is a lock that parks, with a condition variable. It is ready when
// zero, and may lie in an object: a waiter's pointer to it keeps that in place.
type Condition struct {
	state   uint32
	signals uint32
}

// The states of a Condition's lock, besides zero.
const (
	held      = 1
	waitedFor = 2
)

// Acquire takes the lock.
func (c *Condition) Acquire() {
	if magic.CompareExchange(&c.state, 0, held) != 0 {
		for magic.Exchange(&c.state, waitedFor) != 0 {
			Wait(&c.state, waitedFor, abi.Forever)
		}
	}
}

// Release frees the lock.
func (c *Condition) Release() {
	if magic.Exchange(&c.state, 0) == waitedFor {
		Wake(&c.state, 1)
	}
}

// Wait leaves the lock until a Signal, or for no reason.
func (c *Condition) Wait() {
	signals := c.signals
	c.Release()
	Wait(&c.signals, signals, abi.Forever)
	c.Acquire()
}

// Signal ends one Wait.
func (c *Condition) Signal() {
	magic.ExchangeAdd(&c.signals, 1)
	Wake(&c.signals, 1)
}
