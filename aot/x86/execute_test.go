package x86_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86"
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// A program is some functions, of which the last is run, and the memory they work on.
type program struct {
	runtime   *runtime
	functions []*ir.Func
	arena     *ir.Symbol
	initial   []byte
}

// A runtime is the least that programs need around them in a Linux process.
type runtime struct {
	// throw unwinds to the first clause whose class is not neverThrown.
	throw, neverThrown *ir.Symbol
	// clobber destroys every register that a call may, and traps on a misaligned stack.
	clobber *ir.Symbol
}

const firstCaughtWord = 1000

func newRuntime() *runtime {
	return &runtime{
		throw:       &ir.Symbol{Name: "throw", Signature: &ir.Signature{}, Flags: ir.NoReturn},
		clobber:     &ir.Symbol{Name: "clobber", Signature: &ir.Signature{}, Flags: ir.NoThrow},
		neverThrown: &ir.Symbol{Name: "neverThrown"},
	}
}

func destroy(a *asm.Assembler, keep ...asm.Register) {
	for r := asm.RAX; r <= asm.X15; r++ {
		if r.IsVector() {
			a.Emit(asm.VMOVD, asm.Quad, r, asm.RAX)
		} else if r != asm.RSP && r != asm.RBP && !slices.Contains(keep, r) {
			a.Emit(asm.MOV, asm.Quad, r, asm.Immediate(0x5EAD5EAD5EAD5E00+int64(r)))
		}
	}
}

func (r *runtime) assembleClobber() *link.Object {
	var a asm.Assembler
	a.Emit(asm.VMOVAPS, asm.XMM, asm.X0, asm.Memory(asm.RSP, 8))
	destroy(&a, asm.CalleeSaved[:]...)
	a.Emit(asm.VMOVUPS, asm.XMM, asm.Memory(asm.RSP, -16), asm.X0)
	a.Do(asm.RET)
	return a.Finish(r.clobber)
}

// assembleThrow makes an unwinder that searches a list of all sites. Its second
// half is also the handler of SIGSEGV, at the offset returned. A frame at no site is fatal.
func (r *runtime) assembleThrow(functions []*link.Object) (*link.Object, int32) {
	const savedBP, savedIP = 120, 168 // in a ucontext
	var a asm.Assembler
	frame, row, skip, outward, sites := a.NewLabel(), a.NewLabel(), a.NewLabel(), a.NewLabel(), a.NewLabel()
	a.Emit(asm.POP, asm.Quad, asm.RAX)
	a.Jump(frame)
	handler := a.Here()
	a.Emit(asm.MOV, asm.Quad, asm.RBP, asm.Memory(asm.RDX, savedBP))
	a.Emit(asm.MOV, asm.Quad, asm.RAX, asm.Memory(asm.RDX, savedIP))
	a.Emit(asm.INC, asm.Quad, asm.RAX)
	a.Bind(frame)
	a.Emit(asm.MOV, asm.Long, asm.RCX, sites.Address())
	a.Bind(row)
	a.Emit(asm.CMP, asm.Long, asm.RAX, asm.Memory(asm.RCX, 0))
	a.JumpIf(asm.BelowOrEqual, skip)
	a.Emit(asm.CMP, asm.Long, asm.RAX, asm.Memory(asm.RCX, 4))
	a.JumpIf(asm.Above, skip)
	a.Emit(asm.MOV, asm.Long, asm.R11, asm.Memory(asm.RCX, 8))
	a.Emit(asm.TEST, asm.Long, asm.R11, asm.R11)
	a.JumpIf(asm.Equal, outward)
	destroy(&a, asm.R11)
	for i, word := range asm.IntegerParameters[:ir.PadWords] {
		a.Emit(asm.MOV, asm.Long, word, asm.Immediate(int64(firstCaughtWord+i)))
	}
	a.Emit(asm.XOR, asm.Long, asm.RSP, asm.RSP)
	a.Emit(asm.JMP, asm.Quad, asm.R11)
	a.Bind(outward)
	a.Emit(asm.MOV, asm.Quad, asm.RAX, asm.Memory(asm.RBP, 8))
	a.Emit(asm.MOV, asm.Quad, asm.RBP, asm.Memory(asm.RBP, 0))
	a.Jump(frame)
	a.Bind(skip)
	a.Emit(asm.ADD, asm.Long, asm.RCX, asm.Immediate(12))
	a.Emit(asm.CMP, asm.Long, asm.Memory(asm.RCX, 0), asm.Immediate(0))
	a.JumpIf(asm.NotEqual, row)
	a.Do(asm.UD2)

	a.Bind(sites)
	for _, f := range functions {
		for _, site := range f.Method.Sites {
			pad := asm.Immediate(0)
			for id := site.Clause; id != 0; id = f.Method.Clause(id).Outer {
				if clause := f.Method.Clause(id); clause.ClassSymbol != any(r.neverThrown) {
					pad = asm.Address(f.Symbol, int64(clause.Handler.Begin))
					break
				}
			}
			a.Data(asm.Long, asm.Address(f.Symbol, int64(site.Code.Begin)))
			a.Data(asm.Long, asm.Address(f.Symbol, int64(site.Code.End)))
			a.Data(asm.Long, pad)
		}
	}
	a.Data(asm.Long, asm.Immediate(0))
	object := a.Finish(r.throw)
	return object, a.Offset(handler)
}

// assembleStart runs each program and writes out its arena.
func assembleStart(start *ir.Symbol, handler asm.Operand, programs []*program) *link.Object {
	const (
		write, sigaction, exit = 1, 13, 60
		segmentationFault      = 11
		handlerFlags           = 0x44000004 // SA_NODEFER, SA_RESTORER and SA_SIGINFO
	)
	var a asm.Assembler
	syscall := func(number int64, arguments ...asm.Operand) {
		for i, argument := range arguments {
			a.Emit(asm.MOV, asm.Long, [...]asm.Register{asm.RDI, asm.RSI, asm.RDX, asm.R10}[i], argument)
		}
		a.Emit(asm.MOV, asm.Long, asm.RAX, asm.Immediate(number))
		a.Do(asm.SYSCALL)
	}
	action := a.NewLabel()
	syscall(sigaction, asm.Immediate(segmentationFault), action.Address(), asm.Immediate(0), asm.Immediate(8))
	for _, p := range programs {
		a.Call(p.functions[len(p.functions)-1].Symbol)
		syscall(write, asm.Immediate(1), asm.Address(p.arena, 0), asm.Immediate(int64(len(p.initial))))
	}
	syscall(exit, asm.Immediate(0))
	a.Bind(action)
	for _, field := range []asm.Operand{handler, asm.Immediate(handlerFlags), handler, asm.Immediate(0)} {
		a.Data(asm.Quad, field)
	}
	return a.Finish(start)
}

// execute compiles programs that share a runtime into one process, and returns
// their arenas one after another, as far as it got.
func execute(t *testing.T, programs []*program) ([]byte, error) {
	if goruntime.GOOS != "linux" || !cpu.X86.HasAVX2 || !cpu.X86.HasBMI2 || !cpu.X86.HasFMA {
		t.Skip("running compiled code needs Linux on x86-64-v3")
	}
	r, start, compiler := programs[0].runtime, &ir.Symbol{Name: "start"}, x86.NewCompiler()
	var objects, data []*link.Object
	for _, p := range programs {
		for _, f := range p.functions {
			objects = append(objects, compile(t, compiler, f))
		}
		arena := link.NewData(p.arena, link.Data, len(p.initial), 64)
		copy(arena.Bytes, p.initial)
		data = append(data, arena)
	}
	throw, handler := r.assembleThrow(objects)
	entry := assembleStart(start, asm.Address(r.throw, int64(handler)), programs)
	definitions := map[*ir.Symbol]*link.Object{}
	for _, o := range append(append(objects, data...), throw, entry, r.assembleClobber(), link.NewData(r.neverThrown, link.Data, 8, 8)) {
		definitions[o.Symbol] = o
	}
	image, err := link.Link(link.Options{
		Platform: link.Platform{Base: 4 << 20, PhysicalBase: 4 << 20, Entry: start.Name},
		Resolve:  func(s *ir.Symbol) (*link.Object, error) { return definitions[s], nil },
		Lookup:   func(string) *ir.Symbol { return start },
	})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.ArtifactDir(), "programs")
	if err := os.WriteFile(path, image.ELF, 0o755); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	return exec.CommandContext(ctx, path).Output()
}

func compile(t testing.TB, compiler *x86.Compiler, f *ir.Func) *link.Object {
	defer func() {
		if problem := recover(); problem != nil {
			t.Log(f)
			panic(problem)
		}
	}()
	if err := ir.Verify(f); err != nil {
		t.Fatal(err)
	}
	return compiler.Compile(f)
}
