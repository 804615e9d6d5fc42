package screen

// A Keyboard turns a PC keyboard's scan codes, of set 1, into what xterm sends for a US layout.
type Keyboard struct {
	extended                     bool // the last code was the prefix
	shift, control, alt, capital bool
}

const (
	plainKeys   = "\x00\x1B1234567890-=\x7F\tqwertyuiop[]\r\x00asdfghjkl;'`\x00\\zxcvbnm,./\x00*\x00 "
	shiftedKeys = "\x00\x1B!@#$%^&*()_+\x7F\tQWERTYUIOP{}\r\x00ASDFGHJKL:\"~\x00|ZXCVBNM<>?\x00*\x00 "
	keypadKeys  = "789-456+1230."

	firstKeypadKey = 0x47
)

// specialKeys holds the function keys, and the keys after the prefix that share the keypad's codes.
var specialKeys = [...]string{
	0x3B: "\x1BOP", "\x1BOQ", "\x1BOR", "\x1BOS", "\x1B[15~", "\x1B[17~", "\x1B[18~", "\x1B[19~", "\x1B[20~", "\x1B[21~",
	0x47: "\x1B[H", "\x1B[A", "\x1B[5~", "", "\x1B[D", "", "\x1B[C", "", "\x1B[F", "\x1B[B", "\x1B[6~", "\x1B[2~", "\x1B[3~",
	0x57: "\x1B[23~", "\x1B[24~",
}

// controlKeys holds each character that Ctrl and a letter make.
const controlKeys = "\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0A\x0B\x0C\x0D\x0E\x0F\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1A\x1B\x1C\x1D\x1E\x1F"

// Scan takes a code, and returns what it types, if anything. With Alt, an escape comes before that.
func (k *Keyboard) Scan(code byte) (key string, alt bool) {
	const prefix, released, control, leftShift, rightShift, altKey, capsLock = 0xE0, 0x80, 0x1D, 0x2A, 0x36, 0x38, 0x3A
	extended, pressed, number := k.extended, code&released == 0, int(code&^released)
	switch k.extended = code == prefix; {
	case number == control:
		k.control = pressed
	case number == altKey:
		k.alt = pressed
	case number == leftShift || number == rightShift:
		if !extended { // which are not real presses
			k.shift = pressed
		}
	case !pressed:
	case number == capsLock:
		k.capital = !k.capital
	case number < len(plainKeys):
		key = k.character(number)
	case !extended && uint(number-firstKeypadKey) < uint(len(keypadKeys)):
		key = keypadKeys[number-firstKeypadKey:][:1]
	case number < len(specialKeys):
		key = specialKeys[number]
	}
	return key, k.alt && key != ""
}

func (k *Keyboard) character(number int) string {
	plain := plainKeys[number]
	isLetter := 'a' <= plain && plain <= 'z'
	switch {
	case k.control && (isLetter || '[' <= plain && plain <= ']'):
		return controlKeys[plain&0x1F:][:1]
	case k.shift != (k.capital && isLetter):
		return shiftedKeys[number:][:1]
	}
	return plainKeys[number:][:1]
}
