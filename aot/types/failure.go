package types

import "fmt"

// Failure is a reason why code cannot be compiled. Each but MissingAssembly
// stands for the exception that the code throws instead.
type Failure uint8

// The failures.
const (
	TypeLoad Failure = iota
	MissingMethod
	MissingField
	InvalidProgram
	Unsupported
	DllNotFound
	AmbiguousImplementation
	MissingAssembly
)

// A LoadError says why a type, member or instruction is unusable.
type LoadError struct {
	Failure Failure
	Message string
}

func (e *LoadError) Error() string { return e.Message }

// Fail panics with a *LoadError.
func Fail(failure Failure, format string, args ...any) {
	panic(&LoadError{failure, fmt.Sprintf(format, args...)})
}

// Try runs f and returns the *LoadError that it panics with, if any.
func Try(f func()) (err *LoadError) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *LoadError:
			err = r
		default:
			panic(r)
		}
	}()
	f()
	return nil
}
