package pc

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
)

// This file reads ACPI's tables, for the processors and for how to switch off.

const tableHeaderSize = 36

// fixedTable is the FADT, or zero.
var fixedTable magic.Address

func textAt(address magic.Address, length int) string {
	return unsafe.String(physical[byte](address), length)
}

func tableEnd(table magic.Address) magic.Address { return table + word32(table+4) }

func word32(address magic.Address) magic.Address { return magic.Address(*physical[uint32](address)) }

// findRoot searches the BIOS's memory for the RSDP.
func findRoot() magic.Address {
	extendedData := magic.Address(*physical[uint16](0x40E)) << 4
	for _, area := range [...]region{{extendedData, extendedData + 1024}, {0xE_0000, 0x10_0000}} {
		for address := area.start; address < area.end; address += 16 {
			if *physical[byte](address) == 'R' && textAt(address, 8) == "RSD PTR " && checksum(address, 20) == 0 {
				return address
			}
		}
	}
	return 0
}

func checksum(address, length magic.Address) (sum byte) {
	for i := range length {
		sum += *physical[byte](address + i)
	}
	return sum
}

// readFirmware leaves a machine with no tables its one processor.
func readFirmware() {
	const revision, shortIndex, longIndex = 15, 16, 24
	root := firmwareRoot
	if root == 0 {
		if root = findRoot(); root == 0 {
			return
		}
	}
	index, step := word32(root+shortIndex), magic.Address(4)
	if *physical[byte](root + revision) >= 2 {
		index, step = *physical[magic.Address](root + longIndex), 8
	}
	for row := index + tableHeaderSize; row < tableEnd(index); row += step {
		table := word32(row)
		if step == 8 {
			table = *physical[magic.Address](row)
		}
		switch textAt(table, 4) {
		case "APIC":
			readProcessors(table)
		case "FACP":
			fixedTable = table
		}
	}
}

func readProcessors(table magic.Address) {
	const localAPIC, enabled = 0, 1
	type entry struct{ kind, length, _, id, flags uint8 }
	apic = word32(table + tableHeaderSize)
	for address := table + tableHeaderSize + 8; address < tableEnd(table); {
		e := physical[entry](address)
		if e.kind == localAPIC && e.flags&enabled != 0 {
			addProcessor(e.id)
		}
		address += magic.Address(max(e.length, 2))
	}
}

// powerOff enters sleep state 5, if the firmware says how.
func powerOff() {
	const control, flags, sleepControl, reducedHardware = 64, 112, 244, 1 << 20
	if fixedTable == 0 {
		return
	}
	sleepType, found := softOffType()
	switch register := fixedTable + sleepControl; {
	case !found:
	case word32(fixedTable+flags)&reducedHardware == 0:
		magic.Out16(uint32(word32(fixedTable+control)), sleepType<<10|1<<13)
	case *physical[byte](register) == 0: // in memory, not at a port
		magic.StoreVolatile(physical[byte](*physical[magic.Address](register + 4)), byte(sleepType<<2|1<<5))
	default:
		magic.Out8(uint32(word32(register+4)), sleepType<<2|1<<5)
	}
}

// softOffType reads the first element of the package _S5_ in the DSDT's bytecode.
func softOffType() (sleepType uint32, found bool) {
	const shortAddress, longAddress, bytePrefix = 40, 140, 0x0A
	table := word32(fixedTable + shortAddress)
	if table == 0 {
		table = *physical[magic.Address](fixedTable + longAddress)
	}
	for address := table + tableHeaderSize; address+9 < tableEnd(table); address++ {
		if textAt(address, 5) == "_S5_\x12" {
			element := address + 7 + magic.Address(*physical[byte](address + 5)>>6) // past the length and the count
			if *physical[byte](element) == bytePrefix {
				element++
			}
			return uint32(*physical[byte](element)), true
		}
	}
	return 0, false
}
