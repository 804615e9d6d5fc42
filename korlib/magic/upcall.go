package magic

// Upcall calls the managed function `nint f(nint a, nint b)` at code, inside a
// try that catches everything. It returns f's result, or else what f threw.
// The compiler generates its body, and only package upcall may call it.
//
//redline:stub
func Upcall(code, a, b uintptr) (result uintptr, thrown Address) { return HostUpcall(code, a, b) }
