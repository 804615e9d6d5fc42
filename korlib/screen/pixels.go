package screen

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

//redline:linked
var font [abi.GlyphCount][abi.GlyphHeight]byte

// onScreen is what was last drawn, as a screen's memory is slow. No real cell is zero.
var onScreen [MaxRows][MaxColumns]Cell

// Forget makes the next drawing complete.
func Forget() { clear(onScreen[:]) }

// palette holds VGA's colours, with blue in the lowest byte.
var palette = [16]uint32{
	0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA,
	0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
}

// DrawPixels draws the terminal at the top left of a screen that it fits. The cursor is a cell in reverse.
func (t *Terminal) DrawPixels(screen *abi.Framebuffer) {
	for row := range t.Rows {
		for column, cell := range t.Line(row) {
			if row == t.Row && column == t.Column && !t.CursorHidden {
				cell = cell&0xFF | cell>>4&0x0F00 | cell<<4&0xF000
			}
			if shown := &onScreen[row][column]; *shown != cell {
				*shown = cell
				drawCell(screen, column, row, cell)
			}
		}
	}
}

func drawCell(screen *abi.Framebuffer, column, row int, cell Cell) {
	colours := [2]uint32{palette[cell>>12], palette[cell>>8&0xF]}
	if screen.Format == abi.RedFirst {
		colours = [2]uint32{magic.ByteSwap(colours[0]) >> 8, magic.ByteSwap(colours[1]) >> 8}
	}
	for y, bits := range &font[cell&0xFF-' '] {
		pixel := (row*abi.GlyphHeight+y)*int(screen.Stride) + column*abi.GlyphWidth
		pixels := magic.At[[abi.GlyphWidth]uint32](screen.Address + magic.Address(4*pixel))
		for x := range pixels {
			pixels[x] = colours[bits>>x&1]
		}
	}
}
