// Package magic gives kernel Go what the language lacks: raw memory, registers
// and special instructions. Start with Address.
//
// The compiler skips every file named host*.go, and the Go bodies of intrinsics
// and stubs. Those serve tests on the host, and may use all of Go; the rest
// imports only unsafe.
//
// A pragma is a line of a declaration's comment:
//
//	//redline:intrinsic  the function becomes IR operations
//	//redline:stub       the function is assembly from aot/x86/stubs
//	//redline:linked     the compiler or the linker defines the variable
//	//redline:inline     the function is inlined into every caller, managed ones too
//	//redline:noinline   the function always has a frame of its own
//	//redline:noreturn   the function never returns
//	//redline:throws     the function may leave by entering a managed handler
//	//redline:cold       calls of the function seldom run, and are laid out last
//	//redline:nobounds   the function's own indexing and slicing are not checked
package magic

import "unsafe"

// An Address is a place in memory that Go's type system knows nothing about.
type Address uintptr

// At views the memory at a as a T.
//
//redline:intrinsic
func At[T any](a Address) *T { return *(**T)(unsafe.Pointer(&a)) }

// AddressOf returns where p points.
func AddressOf[T any](p *T) Address { return Address(unsafe.Pointer(p)) }

// LoadVolatile reads *p exactly once, in order with all other accesses.
//
//redline:intrinsic
func LoadVolatile[T any](p *T) T { return *p }

// StoreVolatile writes *p exactly once, in order with all other accesses.
//
//redline:intrinsic
func StoreVolatile[T any](p *T, value T) { *p = value }

// LoadInvariant reads memory that never changes, which lets loads be merged.
//
//redline:intrinsic
func LoadInvariant[T any](p *T) T { return *p }

// KeepAlive holds a in a register or the frame up to here, where the collector sees it.
//
//redline:intrinsic
func KeepAlive(a Address) {}

// Prefetch starts to bring the memory at a into the cache. Any address will do.
//
//redline:intrinsic
func Prefetch(a Address) {}

// ThreadPointer returns the running thread's abi.Thread.
//
//redline:intrinsic
func ThreadPointer() Address { return Host.Thread }

// FramePointer returns the calling function's frame: the address of its
// caller's frame pointer, with the return address in the next word. A function
// that uses it is never inlined.
//
//redline:intrinsic
func FramePointer() Address { return Host.Frame }

// CodeAddress returns where the code of a function value starts. Nothing turns
// an address back into a function value.
//
//redline:intrinsic
func CodeAddress[F any](function F) Address { return **(**Address)(unsafe.Pointer(&function)) }
