package main

import (
	"bytes"
	"fmt"
	"math"
)

// A bar is one benchmark's speed-up over dotnet.
type bar struct {
	group, name string
	ratio       float64
}

// drawChart returns an SVG of bars on a logarithmic axis, so that losses show as plainly as wins.
func drawChart(bars []bar) []byte {
	const (
		width, left, right = 760, 230, 60
		top, rowHeight     = 56, 18
	)
	low, high := -1.0, 1.0 // powers of two
	for _, b := range bars {
		low, high = min(low, math.Floor(math.Log2(b.ratio))), max(high, math.Ceil(math.Log2(b.ratio)))
	}
	x := func(power float64) float64 { return left + (power-low)/(high-low)*(width-left-right) }
	bottom := top + rowHeight*len(bars)

	var svg bytes.Buffer
	text := func(x float64, y int, style, content string) {
		fmt.Fprintf(&svg, "<text x='%.0f' y='%d' %s>%s</text>\n", x, y, style, content)
	}
	fmt.Fprintf(&svg, "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n", width, bottom+12)
	svg.WriteString("<rect width='100%' height='100%' fill='white'/>\n")
	text(10, 22, "font-size='15' font-weight='bold'", "Redline's speed against warmed-up .NET 10 (right of 1x is faster)")
	for power := low; power <= high; power++ {
		colour := "#ddd"
		if power == 0 {
			colour = "#333"
		}
		fmt.Fprintf(&svg, "<path d='M%.0f %dV%d' stroke='%s'/>\n", x(power), top-4, bottom, colour)
		text(x(power), top-9, "text-anchor='middle'", fmt.Sprintf("%gx", math.Exp2(power)))
	}
	for i, b := range bars {
		y, end := top+rowHeight*i, x(math.Log2(b.ratio))
		if i == 0 || bars[i-1].group != b.group {
			fmt.Fprintf(&svg, "<path d='M10 %dH%d' stroke='#ddd'/>\n", y, width-10)
			text(10, y+13, "font-weight='bold'", b.group)
		}
		colour := "#2166ac"
		if b.ratio < 1 {
			colour = "#d6604d"
		}
		text(left-10, y+13, "text-anchor='end'", b.name)
		fmt.Fprintf(&svg, "<rect x='%.1f' y='%d' width='%.1f' height='12' fill='%s'/>\n", min(end, x(0)), y+3, math.Abs(end-x(0)), colour)
		text(max(end, x(0))+5, y+13, "", times(b.ratio))
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}
