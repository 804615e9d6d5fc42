package redline

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
)

type callback struct{ run func() }

func enter(code uintptr) {
	magic.Upcall(code) // error: magic.Upcall may only be called, and only by package upcall
}

func forge(code uintptr, real *callback) {
	(*(*func())(unsafe.Pointer(&code)))()             // error: an unsafe conversion to *func() could forge a function value
	magic.At[callback](magic.AddressOf(&code)).run()  // error: raw access to redline.callback could forge a function value
	(*magic.At[*callback](magic.Address(code))).run() // error: raw access to *redline.callback could forge a function value
	*(*uintptr)(unsafe.Pointer(real)) = code          // error: an unsafe conversion from *redline.callback could forge a function value
	*magic.At[uintptr](magic.AddressOf(real)) = code  // error: raw access to redline.callback could forge a function value
	_ = magic.CodeAddress(real.run)
}

//redline:linked
var fromOutside func() // error: linking func() could forge a function value

//redline:stub
func fromAssembly() callback // error: a stub that returns (redline.callback) could forge a function value
