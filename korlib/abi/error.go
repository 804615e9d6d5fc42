package abi

// An ErrorInfo is how a failure travels below the red line, where nothing
// throws. It is filled in where the failure happens, and each caller undoes its
// own work and passes it on. Above the line, ErrorInfo.cs makes it an exception.
// The zero value means success.
type ErrorInfo struct {
	Kind    ErrorKind
	Message string // in the image; empty for the exception's usual one
	Thrown  Object // for the kinds that say so
}

// An ErrorKind says which exception an ErrorInfo becomes.
type ErrorKind uint32

// The kinds of error. Each but the first three is named after its exception.
const (
	ErrorNone ErrorKind = iota
	// ErrorThrown means that an upcall caught Thrown.
	ErrorThrown
	// ErrorClassInit means that a static constructor threw Thrown, now or earlier.
	ErrorClassInit
	ErrorOutOfMemory
	ErrorSynchronizationLock
	ErrorThreadInterrupted
	ErrorThreadState
	ErrorThreadAborted
)

// Failed reports whether e describes a failure.
func (e ErrorInfo) Failed() bool { return e.Kind != ErrorNone }
