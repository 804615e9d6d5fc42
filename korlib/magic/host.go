package magic

// Host is the fake machine that magic works on in tests.
var Host struct {
	Thread Address
	Frame  Address
}
