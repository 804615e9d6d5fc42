package main

import (
	"encoding/xml"
	"testing"

	"github.com/redline/redline"
	"github.com/redline/redline/aot/sdk/sdktest"
)

func TestPaddingReachesTheImage(t *testing.T) {
	const count = 450
	sdktest.Find(t)
	s := session{scratch: t.TempDir()}
	padding, err := s.padding(count)
	if err != nil {
		t.Fatal(err)
	}
	long, err := s.longMethod(500)
	if err != nil {
		t.Fatal(err)
	}
	methods := func(inputs ...string) int {
		image, err := redline.Build(t.Context(), redline.BuildOptions{Inputs: inputs})
		if err != nil {
			t.Fatal(err)
		}
		return image.Stats.Methods
	}
	if added := methods(long, padding) - methods(long); added < count {
		t.Errorf("%d methods of padding added only %d to the image", count, added)
	}
}

func TestChartShowsLossesLeftOfWins(t *testing.T) {
	var svg struct {
		Rects []struct {
			X     float64 `xml:"x,attr"`
			Width string  `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal(drawChart([]bar{{"group", "win", 4}, {"group", "loss", 0.25}}), &svg); err != nil {
		t.Fatal(err)
	}
	if win, loss := svg.Rects[1], svg.Rects[2]; win.Width != loss.Width || loss.X >= win.X {
		t.Errorf("a fourfold win is %+v and a fourfold loss %+v", win, loss)
	}
}
