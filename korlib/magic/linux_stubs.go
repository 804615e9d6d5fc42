package magic

// SystemCall makes a Linux system call. A result from -4095 to -1 is an error.
//
//redline:stub
func SystemCall(number, a, b, c, d, e, f uintptr) int { panic(notFaked) }

// Clone makes a Linux thread that calls entry on the stack at sp, as thread.
//
//redline:stub
func Clone(flags uintptr, sp, thread Address, entry func()) int { panic(notFaked) }

// CallC calls a function that follows the System V convention.
//
//redline:stub
func CallC(function Address, a, b uintptr) int { panic(notFaked) }

// SignalReturn is where a signal handler returns to.
//
//redline:stub
func SignalReturn() { panic(notFaked) }
