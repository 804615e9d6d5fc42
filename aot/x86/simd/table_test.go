package simd

import (
	"strings"
	"testing"

	"golang.org/x/arch/x86/x86asm"

	"github.com/redline/redline/aot/x86/asm"
)

// TestTable has each instruction disassembled, which must give its name.
func TestTable(t *testing.T) {
	for _, in := range instructions {
		name, _, _ := strings.Cut(in.Name, ".")
		size, operands := asm.XMM, [3]asm.Operand{asm.X1.Operand(), asm.X2.Operand()}
		if in.Layout == Binary || in.Layout == Blend || in.Layout == Fused {
			operands[2] = asm.X3.Operand()
		}
		if strings.HasSuffix(name, "128") || name == "vpermq" || name == "vpermd" || name == "vpermps" {
			size = asm.YMM
		}
		var a asm.Assembler
		a.EncodeForm(in.Form, size, operands[0], operands[1], operands[2])
		if in.Traits&TakesByte != 0 {
			a.Bytes(0x40)
		}
		code := a.Finish(nil).Bytes
		decoded, err := x86asm.Decode(code, 64)
		if err != nil || decoded.Len != len(code) || !strings.EqualFold(decoded.Op.String(), name) {
			t.Errorf("%s is %x, which reads as %v (%v)", in.Name, code, decoded, err)
		}
	}
}
