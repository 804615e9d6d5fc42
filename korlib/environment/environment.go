// Package environment looks up environment variables. It may import machine.
package environment

import "github.com/redline/redline/korlib/machine"

// Lookup returns the value that a variable had when the machine started.
func Lookup(name string) (value string, found bool) {
	for rest := machine.Environment(); rest != ""; {
		end := 0
		for rest[end] != 0 {
			end++
		}
		if end > len(name) && rest[len(name)] == '=' && rest[:len(name)] == name {
			return rest[len(name)+1 : end], true
		}
		rest = rest[end+1:]
	}
	return "", false
}

// Decimal returns a variable's value, or zero if it is absent or no decimal number.
func Decimal(name string) uintptr {
	text, _ := Lookup(name)
	var value uintptr
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 || value > (1<<63)/10 {
			return 0
		}
		value = value*10 + uintptr(digit)
	}
	return value
}
