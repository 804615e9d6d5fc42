package unwind

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// A null check is a memory access that faults. The fault handler makes it look
// as if the instruction had called one of these managed functions: it pushes the
// instruction's address plus one, and continues there. From then on the fault is
// a throw site like any other.

// ThrowNullReference is for a fault within the null guard.
//
//redline:linked
var ThrowNullReference abi.Code

// ReportAccessViolation is for a fault elsewhere, which ends the program.
//
//redline:linked
var ReportAccessViolation abi.Code

// IsManagedSite reports whether the instruction at address is above the red
// line, so that a fault there may become an exception.
func IsManagedSite(address magic.Address) bool { return stoppedAt(address, 0).isManaged() }
