package pc

import (
	"testing"
	"time"
	"unsafe"
)

func TestDaysSince1970(t *testing.T) {
	for day := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 2100; day = day.AddDate(0, 0, 1) {
		if got, want := daysSince1970(int64(day.Year()), int64(day.Month()), int64(day.Day())), day.Unix()/86400; got != want {
			t.Fatalf("%v is day %d, want %d", day, got, want)
		}
	}
}

func TestCommandLine(t *testing.T) {
	for _, test := range []struct {
		line, arguments, environment string
		hosted                       bool
	}{
		{"", "", "", false},
		{"/dev/fd/3 redline.host", "", "", true},
		{`kernel.elf A=1  B="two words" =odd -- x "" "y z" C=3 redline.host`, "x\x00\x00y z\x00C=3\x00redline.host\x00", "A=1\x00B=two words\x00", false},
	} {
		clear(argumentBytes[:])
		clear(environmentBytes[:])
		commandSize = copy(commandLine[:], test.line)
		if hosted := parseCommandLine(); hosted != test.hosted || arguments != defaultName+test.arguments || environment != test.environment {
			t.Errorf("%q gave arguments %q, environment %q, hosted %v", test.line, arguments, environment, hosted)
		}
	}
}

func TestHardwareLayouts(t *testing.T) {
	var task taskState
	var queue virtqueue
	var pvh pvhInformation
	var multiboot multibootInformation
	for name, offsets := range map[string][2]uintptr{
		"the TSS's IST1":        {unsafe.Offsetof(task.stacks) - unsafe.Offsetof(task.start), 0x24},
		"the used ring":         {unsafe.Offsetof(queue.used) % 4, 0},
		"a used length":         {unsafe.Offsetof(queue.used.length), 8},
		"PVH's map":             {unsafe.Offsetof(pvh.mapBase), 40},
		"Multiboot's map":       {unsafe.Offsetof(multiboot.mapBase), 48},
		"Multiboot's screen":    {unsafe.Offsetof(multiboot.screen), 88},
		"Multiboot's arguments": {unsafe.Offsetof(multiboot.commandLine), 16},
	} {
		if offsets[0] != offsets[1] {
			t.Errorf("%s is at %d, want %d", name, offsets[0], offsets[1])
		}
	}
}
