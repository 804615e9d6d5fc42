package magic

// A Landing is what the fake Land panics with.
type Landing struct{ BP, PC, A, B, C, D Address }

const notFaked = "magic: the fake machine lacks this stub"
