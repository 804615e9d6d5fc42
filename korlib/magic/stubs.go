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

// Pause tells the processor that this is a spin loop.
//
//redline:stub
func Pause() {}
