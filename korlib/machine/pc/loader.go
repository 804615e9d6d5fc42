package pc

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// What the loader left may lie in free memory, so it is copied before any is used.
var (
	commandLine       [4096]byte
	commandSize       int
	firmwareRoot      magic.Address // ACPI's RSDP, if the loader knows it
	loaderFramebuffer abi.Framebuffer
)

type multibootInformation struct {
	flags                uint32
	_                    [3]uint32
	commandLine          uint32
	_                    [6]uint32
	mapLength, mapBase   uint32
	_                    [9]uint32
	screen               magic.Address
	pitch, width, height uint32
	depth, screenKind    uint8
}

type pvhInformation struct {
	magic, version    uint32
	flags, _          uint32
	_                 uint64
	commandLine, rsdp magic.Address
	mapBase           magic.Address
	mapCount          uint32
	framebuffer       abi.Framebuffer // Redline's own loader adds it
}

// A mapEntry is a row of the firmware's memory map, as both loaders pass it.
type mapEntry struct {
	start, size magic.Address
	kind        uint32
}

func readLoader(information magic.Address) {
	const pvhMagic, pvhEntrySize = 0x336E_C578, 24
	const hasFramebuffer = 1 << 31
	if pvh := physical[pvhInformation](information); pvh.magic == pvhMagic {
		copyCommandLine(pvh.commandLine)
		firmwareRoot = pvh.rsdp
		if pvh.flags&hasFramebuffer != 0 {
			loaderFramebuffer = pvh.framebuffer
		}
		for i := magic.Address(0); pvh.version > 0 && i < magic.Address(pvh.mapCount); i++ {
			addMemory(physical[mapEntry](pvh.mapBase + i*pvhEntrySize))
		}
		return
	}

	const hasCommandLine, hasMap, hasScreen, directColour = 1 << 2, 1 << 6, 1 << 12, 1
	multiboot := physical[multibootInformation](information)
	if multiboot.flags&hasCommandLine != 0 {
		copyCommandLine(magic.Address(multiboot.commandLine))
	}
	if multiboot.flags&hasScreen != 0 && multiboot.screenKind == directColour && multiboot.depth == 32 {
		loaderFramebuffer = abi.Framebuffer{
			Address: multiboot.screen, Width: multiboot.width, Height: multiboot.height, Stride: multiboot.pitch / 4, Format: abi.BlueFirst,
		}
	}
	for offset := uint32(0); multiboot.flags&hasMap != 0 && offset < multiboot.mapLength; {
		size := magic.Address(multiboot.mapBase + offset) // of the entry that follows it
		addMemory(physical[mapEntry](size + 4))
		offset += 4 + *physical[uint32](size)
	}
}

func copyCommandLine(from magic.Address) {
	for ; from != 0 && *physical[byte](from) != 0; from++ {
		if commandSize == len(commandLine) {
			fail("The kernel's command line is too long.")
		}
		commandLine[commandSize] = *physical[byte](from)
		commandSize++
	}
}

const defaultName = "redline\x00"

var argumentBytes, environmentBytes [len(defaultName) + len(commandLine) + 1]byte

// parseCommandLine makes each word NAME=value a variable, and each word after "--"
// an argument. It reports whether a host waits on the channel.
func parseCommandLine() (hosted bool) {
	argumentSize, environmentSize := copy(argumentBytes[:], defaultName), 0
	pastOptions := false
	for rest := unsafe.String(&commandLine[0], commandSize); rest != ""; {
		var word string
		switch word, rest = cutWord(rest); {
		case word == "":
		case pastOptions:
			argumentSize += copyUnquoted(argumentBytes[argumentSize:], word) + 1
		case word == "--":
			pastOptions = true
		case word == abi.ChannelOption:
			hosted = true
		case isAssignment(word):
			environmentSize += copyUnquoted(environmentBytes[environmentSize:], word) + 1
		}
	}
	arguments, environment = unsafe.String(&argumentBytes[0], argumentSize), unsafe.String(&environmentBytes[0], environmentSize)
	return hosted
}

// cutWord splits text at the first space outside double quotes.
func cutWord(text string) (word, rest string) {
	quoted := false
	for i := range len(text) {
		if text[i] == '"' {
			quoted = !quoted
		} else if text[i] == ' ' && !quoted {
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func copyUnquoted(to []byte, word string) (length int) {
	for i := range len(word) {
		if word[i] != '"' {
			to[length] = word[i]
			length++
		}
	}
	return length
}

func isAssignment(word string) bool {
	for i := 1; i < len(word); i++ {
		if word[i] == '=' {
			return true
		}
	}
	return false
}
