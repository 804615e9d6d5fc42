package subset

import "github.com/redline/redline/korlib/magic"

var table map[int]int // error: the kernel has no maps

type holder struct {
	next  *holder
	value any
}

func hidden(h *holder) {} // error: the kernel has no interfaces

func failure() error { return nil } // error: the kernel has no interfaces

func init() {} // error: the kernel has no init functions

func nothing() {}

type counter int

func (c counter) get() int { return int(c) }

func statements(n int, s string, b []byte, c counter) {
	go nothing()       // error: the kernel has no goroutines
	defer nothing()    // error: the kernel has no defer
	_ = make(chan int) // error: the kernel has no channels
	_ = make([]int, n) // error: the kernel has no heap, which make needs
	b = append(b, 1)   // error: the kernel has no heap, which append needs
	s += "!"           // error: the kernel has no heap, which joining strings needs
	s = string(b)      // error: the kernel has no heap, which converting a string needs
	println(n)         // error: the kernel has no println
	_ = c.get          // error: the kernel has no closures
	for range s {      // error: the kernel has no range over strings or maps
	}
}

func capture(n int) int {
	return func() int { return n }() // error: the kernel has no closures
}

func give() {
	panic("up") // error: the kernel has no panic
}

func imaginary(x complex128) {} // error: the kernel has no complex numbers

func generic[T any](x T) {
	_ = map[int]T{0: x} // error: the kernel has no maps
}

func instantiate() { generic(1) }

//redline:intrinsic
func Teleport() {} // error: the compiler has no intrinsic subset.Teleport

//redline:inline
func frame() magic.Address { return magic.FramePointer() } // error: subset.frame is marked inline, but needs a frame of its own
