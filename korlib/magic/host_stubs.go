package magic

// A Landing is what the fake Land panics with.
type Landing struct{ BP, PC, A, B, C, D Address }

const notOnHost = "magic: the fake machine lacks this stub"

// refuse is a variable so that linters do not take the code after a stub for dead.
var refuse = func() { panic(notOnHost) }

func lacking[T any]() (zero T) {
	refuse()
	return zero
}
