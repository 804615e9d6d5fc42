package loading

import (
	"math"
	"os"            // error: the kernel cannot import os
	_ "sync/atomic" // error: the kernel cannot import sync/atomic
)

//redline:stub
func onlyOnTheHost() float64 { return math.Pi }

var _ = os.Args // error: undefined: os

func bodiless() // error: bodiless has no body, and is not marked as a stub

var mistyped int = 1.5 // error: cannot use 1.5 (untyped float constant) as int value in variable declaration (truncated)
