package abi

import "github.com/redline/redline/korlib/magic"

// StackRoom returns how many bytes of the running thread's stack are unused.
func StackRoom() uintptr { return uintptr(magic.FramePointer() - CurrentThread().StackLimit) }
