package gofront_test

import (
	"os"
	"testing"

	"github.com/redline/redline/aot/gofront"
	"github.com/redline/redline/ir"
)

// TestKorlib holds the real kernel to the rules, and lowers all of it.
func TestKorlib(t *testing.T) {
	for _, target := range []string{"linux", "pc"} {
		t.Run(target, func(t *testing.T) {
			kernel, err := gofront.Load(os.DirFS("../.."), target, nil)
			if err != nil {
				t.Fatalf("\n%v", err)
			}
			lowerAll(t, kernel)
		})
	}
}

func lowerAll(t *testing.T, kernel *gofront.Kernel) {
	t.Helper()
	for _, symbol := range kernel.Functions() {
		body, err := kernel.Body(symbol)
		if err == nil {
			err = ir.Verify(body.Unpack())
		}
		if err != nil {
			t.Errorf("%s: %v", symbol.Name, err)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := gofront.Load(os.DirFS("../.."), "pc", nil); err != nil {
			b.Fatal(err)
		}
	}
}
