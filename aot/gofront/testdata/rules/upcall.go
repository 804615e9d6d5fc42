package upcall

import "github.com/redline/redline/korlib/magic"

func Call(code uintptr) { magic.Upcall(code) }

func Leak() func(uintptr) {
	return magic.Upcall // error: magic.Upcall may only be called, and only by package upcall
}
