package magic

// HostUpcall stands for managed code in tests.
var HostUpcall func(code, a, b uintptr) (result uintptr, thrown Address)
