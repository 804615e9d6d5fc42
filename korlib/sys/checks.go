// Package sys is the kernel's face to the class library's platform code:
// input, threads, monitors and wait handles. It may import any
// kernel package but start. Each file serves the C# of the same subject.
package sys

import "github.com/redline/redline/korlib/report"

// BoundsCheckFailed is called by kernel code whose index is out of range.
//
//redline:noreturn
func BoundsCheckFailed() { report.Fatal("Index out of range in the kernel.") }

// DivideCheckFailed is called by kernel code that divides by zero.
//
//redline:noreturn
func DivideCheckFailed() { report.Fatal("Division by zero in the kernel.") }
