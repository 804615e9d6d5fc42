package main

import (
	"fmt"

	"github.com/redline/redline/korlib/abi"
)

// heap runs long loads in a small heap, and times full collections of large ones.
func (s *session) heap() error {
	p, err := s.build(source("extra", "heap.cs"))
	if err != nil {
		return err
	}
	const memory = 64 << 20
	t := newTable("heap: long runs in 64 MiB", "Load", "GB allocated", "Seconds", "Paused s", "Collections", "Full", "Peak MiB")
	for _, load := range []struct{ name, argument string }{
		{"short-lived arrays", "garbage"}, {"50 million throws", "throws"}, {"mixed sizes, 60% live", "mix"},
	} {
		r, err := s.execute(contender{fmt.Sprintf("%s=%d", abi.MemorySetting, memory), p.redline[0], load.argument})
		if err != nil {
			return err
		}
		t.row(load.name, number(r.value("allocated")/1e9), number(r.seconds), number(r.value("paused_ns")/1e9),
			r.field("collections"), r.field("full_collections"), number(r.peakMiB))
	}

	t = newTable("heap: a full collection of live trees", "Live MiB", "dotnet ms", "Redline ms", "Redline ms/GiB")
	for _, mebibytes := range []int{100, 1000} {
		size := fmt.Sprint(mebibytes)
		best, err := s.compare(func(r result) float64 { return r.value("full_ns") }, append(p.dotnet, size), append(p.redline, size))
		if err != nil {
			return err
		}
		ours := best[1].value("full_ns") / 1e6
		t.row(size, number(best[0].value("full_ns")/1e6), number(ours), number(ours*1024/float64(mebibytes)))
	}
	return nil
}
