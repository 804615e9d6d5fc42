package pc

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
)

// This file reads ACPI's tables, for the processors, the interrupt lines and the power switch.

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
			readControllers(table)
		case "FACP":
			fixedTable = table
		}
	}
}

func readControllers(table magic.Address) {
	const localAPIC, inputAPIC, override, enabled = 0, 1, 2, 1
	type entry struct {
		kind, length, _, id uint8
		first, second       uint32
	}
	apic = word32(table + tableHeaderSize)
	for address := table + tableHeaderSize + 8; address < tableEnd(table); {
		e := physical[entry](address)
		switch {
		case e.kind == localAPIC && e.first&enabled != 0:
			addProcessor(e.id)
		case e.kind == inputAPIC && e.second == 0:
			ioAPIC = magic.Address(e.first)
		case e.kind == override && int(e.id) < len(isaLines):
			isaLines[e.id] = isaLine{true, e.first, e.second & 0xFFFF}
		}
		address += magic.Address(max(e.length, 2))
	}
}

// powerEvents is the port of ACPI's PM1 status, or zero.
var powerEvents uint32

const powerButton = 1 << 8

// enablePowerButton takes the button over from the firmware. Its interrupt stays masked.
func enablePowerButton() {
	const commandPort, enableCommand, events, eventsSize = 48, 52, 56, 88
	if fixedTable == 0 || word32(fixedTable+events) == 0 {
		return
	}
	if port := word32(fixedTable + commandPort); port != 0 {
		magic.Out8(uint32(port), uint32(*physical[byte](fixedTable + enableCommand)))
	}
	powerEvents = uint32(word32(fixedTable + events))
	magic.Out16(powerEvents, powerButton)
	magic.Out16(powerEvents+uint32(*physical[byte](fixedTable + eventsSize))/2, powerButton)
}

func powerButtonPressed() bool {
	if powerEvents == 0 || magic.In16(powerEvents)&powerButton == 0 {
		return false
	}
	magic.Out16(powerEvents, powerButton)
	return true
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
