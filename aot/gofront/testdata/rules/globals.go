package globals

import "github.com/redline/redline/korlib/magic"

func compute() int { return 1 }

var (
	called  = compute()        // error: the initialiser of globals.called is not constant
	copied  = [2]int{1, first} // error: the initialiser of globals.copied is not constant
	through = &pointer[1]      // error: the initialiser of globals.through is not constant
	literal = func() {}        // error: the initialiser of globals.literal is not constant
	upcall  = magic.Upcall     // error: the initialiser of globals.upcall is not constant

	first   = 1
	pointer = &[2]int{}
)

//redline:linked
var both = 1 // error: the linked variable both has an initialiser
