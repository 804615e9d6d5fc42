package boot

import (
	"golang.org/x/image/font/basicfont"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86/stubs"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// font defines the console's glyphs from X11's fixed font, which is in the public domain and has them in that order.
func font(_ *stubs.Writer, symbol *ir.Symbol) *link.Object {
	const left, top = 1, 2
	face := basicfont.Face7x13
	height := face.Ascent + face.Descent
	o := link.NewData(symbol, link.ReadOnly, abi.GlyphCount*abi.GlyphHeight, 1)
	for y := range abi.GlyphCount * height {
		for x := range face.Width {
			if _, _, _, alpha := face.Mask.At(x, y).RGBA(); alpha != 0 {
				o.Bytes[y/height*abi.GlyphHeight+top+y%height] |= 1 << (left + x)
			}
		}
	}
	return o
}
