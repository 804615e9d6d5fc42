// Package shortage makes one chosen allocation fail, as if memory had run out,
// so that the ways out of that can be exercised. It may import abi, magic and report.
package shortage

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
)

var count uintptr

// Strikes counts an allocation of an object, of native memory or of a thread,
// and reports whether it is the one that abi.Settings.FailAllocation names.
//
//redline:inline
func Strikes() bool { return abi.Settings.FailAllocation != 0 && isNext() }

//redline:cold
func isNext() bool {
	if magic.ExchangeAdd(&count, 1)+1 != abi.Settings.FailAllocation {
		return false
	}
	report.Text("This allocation is made to fail.\n")
	return true
}
