package magic

// Land leaves the kernel for a landing pad: it sets the frame pointer to bp, puts
// the four words in the first argument registers and jumps to pc, where the pad
// reloads the stack pointer.
//
//redline:stub
//redline:noreturn
func Land(bp, pc, a, b, c, d Address) { panic(Landing{bp, pc, a, b, c, d}) }

// SaveRegisters pushes the registers that calls preserve, stores the stack
// pointer in *sp, and calls work. The fake leaves *sp alone.
//
//redline:stub
func SaveRegisters(sp *Address, work func()) { work() }

// Switch leaves an abi.SwitchFrame on the stack and its address in *save, makes
// thread the running thread, and returns to the frame at sp.
//
//redline:stub
func Switch(save *Address, sp, thread Address) { lacking[int]() }

// CallPreserving is entered in place of an interrupted instruction, whose address
// has been pushed, and then a function's. It saves every register on the stack,
// calls the function, restores them and goes back.
//
//redline:stub
func CallPreserving() { lacking[int]() }

// RandomWord runs RDRAND, which may fail.
//
//redline:stub
func RandomWord() (word uint64, ok bool) { return 0, false }

// Pause tells the processor that this is a spin loop.
//
//redline:stub
func Pause() {}
