package pc

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/screen"
)

// A displayState is the screen: the loader's framebuffer, or else VGA's text mode.
type displayState struct {
	present  bool
	taken    bool // by the program
	pixels   abi.Framebuffer
	drawn    int64 // when
	terminal screen.Terminal
}

var display displayState

// The registers of VGA's CRT controller.
const (
	crtIndex    = 0x3D4
	cursorStart = 0x0A
	cursorHigh  = 0x0E
	cursorLow   = 0x0F

	textMemory = 0xB_8000
)

func writeCRT(register, value uint32) { magic.Out16(crtIndex, value<<8|register) }

func startDisplay() {
	const textColumns, textRows, probe = 80, 25, 0x5A
	if f := loaderFramebuffer; f.Address != 0 && f.Format <= abi.BlueFirst {
		display.usePixels(f)
		return
	}
	if writeCRT(cursorLow, probe); magic.In8(crtIndex+1) == probe {
		display.terminal.Reset(textColumns, textRows)
		display.present = true
		useBrightBackgrounds()
	}
}

// useBrightBackgrounds stops the top bit of a cell from meaning that it blinks.
func useBrightBackgrounds() {
	const resetIndex, attributes, modeWithScreenOn, lineGraphics = 0x3DA, 0x3C0, 0x30, 0x04
	magic.In8(resetIndex)
	magic.Out8(attributes, modeWithScreenOn)
	magic.Out8(attributes, lineGraphics)
}

// usePixels takes a framebuffer with a physical address.
func (d *displayState) usePixels(f abi.Framebuffer) {
	if f.Address = MapDevice(f.Address, uintptr(pageUp(4*magic.Address(f.Stride*f.Height)))); f.Address != 0 {
		d.pixels, d.present = f, true
		d.terminal.Reset(int(f.Width/abi.GlyphWidth), int(f.Height/abi.GlyphHeight))
		d.blank()
	}
}

func (d *displayState) blank() {
	magic.Clear(d.pixels.Address, 4*uintptr(d.pixels.Stride*d.pixels.Height))
	screen.Forget()
}

func (d *displayState) show(stream abi.Stream, text string) {
	if d.taken && stream == abi.Stderr {
		d.taken = false
		d.blank()
	}
	d.terminal.Write(text)
}

// refresh draws what has changed. Unless forced, it leaves the program most of the time.
func (d *displayState) refresh(force bool) {
	const period, underline, hidden = 20_000_000, 14, 0x20
	t := &d.terminal
	if !d.present || d.taken || !t.Changed || !force && Now() < d.drawn+period {
		return
	}
	t.Changed = false
	if d.pixels.Address != 0 {
		t.DrawPixels(&d.pixels)
	} else {
		t.DrawText(abi.DirectMap + textMemory)
		cursor, shape := uint32(t.Row*t.Columns+min(t.Column, t.Columns-1)), uint32(underline)
		if t.CursorHidden {
			shape = hidden
		}
		writeCRT(cursorHigh, cursor>>8)
		writeCRT(cursorLow, cursor&0xFF)
		writeCRT(cursorStart, shape)
	}
	d.drawn = Now()
}

func TakeScreen() abi.Framebuffer {
	enabled := consoleLock.acquire()
	if display.present && display.pixels.Address == 0 {
		if f := setBochsMode(); f.Address != 0 {
			display.usePixels(f)
		}
	}
	if display.taken = display.pixels.Address != 0; display.taken {
		display.blank()
	}
	consoleLock.release(enabled)
	return display.pixels
}

// setBochsMode turns on the graphics of the display that QEMU, Bochs and VirtualBox emulate.
func setBochsMode() abi.Framebuffer {
	const (
		index, data                                        = 0x1CE, 0x1CF
		identity, widthRegister, heightRegister, depth, on = 0, 1, 2, 3, 4
		signature, enabledAndLinear                        = 0xB0C0, 0x41
		width, height, vgaClass                            = 800, 600, 0x0300
	)
	if magic.Out16(index, identity); magic.In16(data)&^0xF != signature {
		return abi.Framebuffer{}
	}
	for slot := range pciDevice(pciSlots) {
		if slot.read(pciClass)>>16 != vgaClass {
			continue
		}
		for _, setting := range [...][2]uint32{{on, 0}, {widthRegister, width}, {heightRegister, height}, {depth, 32}, {on, enabledAndLinear}} {
			magic.Out16(index, setting[0])
			magic.Out16(data, setting[1])
		}
		return abi.Framebuffer{Address: slot.memory(0), Width: width, Height: height, Stride: width, Format: abi.BlueFirst}
	}
	return abi.Framebuffer{}
}
