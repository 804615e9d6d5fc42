package magic

// SystemCall makes a Linux system call. A result from -4095 to -1 is an error.
//
//redline:stub
func SystemCall(number, a, b, c, d, e, f uintptr) int { return lacking[int]() }

// Clone makes a Linux thread that calls entry on the stack at sp, as thread.
//
//redline:stub
func Clone(flags uintptr, sp, thread Address, entry func()) int { return lacking[int]() }

// CallC calls a function that follows the System V convention.
//
//redline:stub
func CallC(function Address, a, b uintptr) int { return lacking[int]() }

// SignalReturn is where a signal handler returns to.
//
//redline:stub
func SignalReturn() { lacking[int]() }
