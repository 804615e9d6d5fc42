package magic

import (
	"bytes"
	"strings"
	"testing"
)

// buffer is a global so that it does not move while an Address points into it.
var buffer [600]byte

func fillBuffer() []byte {
	for i := range buffer {
		buffer[i] = byte(i%251 + 1)
	}
	return bytes.Clone(buffer[:])
}

func TestCopy(t *testing.T) {
	const from = 200
	for size := range 200 {
		for to := range 400 {
			want := fillBuffer()
			copy(want[to:], want[from:from+size])
			Copy(AddressOf(&buffer[to]), AddressOf(&buffer[from]), uintptr(size))
			if !bytes.Equal(buffer[:], want) {
				t.Fatalf("wrong copy of %d bytes over a distance of %d", size, to-from)
			}
		}
	}
}

func TestClear(t *testing.T) {
	for size := range 300 {
		for start := range 70 {
			want := fillBuffer()
			clear(want[start : start+size])
			Clear(AddressOf(&buffer[start]), uintptr(size))
			if !bytes.Equal(buffer[:], want) {
				t.Fatalf("wrong clearing of %d bytes at %d", size, start)
			}
		}
	}
}

func TestCompareStrings(t *testing.T) {
	samples := []string{"", "a", "ab", "b", "\xff", "a\x00"}
	for _, a := range samples {
		for _, b := range samples {
			if got, want := CompareStrings(a, b), strings.Compare(a, b); got != want {
				t.Errorf("CompareStrings(%q, %q) = %d, want %d", a, b, got, want)
			}
		}
	}
}
