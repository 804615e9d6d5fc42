package main

import (
	"fmt"

	"github.com/redline/redline/korlib/abi"
)

// soak runs threads, throws and allocation on two CPUs for a long time, and fails if memory creeps.
func (s *session) soak() error {
	p, err := s.build(source("extra", "soak.cs"))
	if err != nil {
		return err
	}
	r, err := s.execute(contender{abi.CPUsSetting + "=2", p.redline[0], fmt.Sprint(int(s.soakTime.Seconds()))})
	if err != nil {
		return err
	}
	t := newTable(fmt.Sprint("soak: ", s.soakTime, " on two CPUs"), "Tenth", "Threads", "Throws", "Live MiB", "Resident MiB")
	var peaks [2]float64 // of each half
	for tenth := 1; tenth <= 10; tenth++ {
		at := func(name string) string { return fmt.Sprint(name, tenth) }
		resident := r.value(at("resident"))
		t.row(at(""), r.field(at("threads")), r.field(at("throws")), number(r.value(at("live"))/(1<<20)), number(resident/(1<<20)))
		peaks[(tenth-1)/5] = max(peaks[(tenth-1)/5], resident)
	}
	if peaks[0] == 0 || peaks[1] > 1.1*peaks[0] {
		return fmt.Errorf("resident memory went from %.0f bytes in the first half to %.0f in the second", peaks[0], peaks[1])
	}
	return nil
}
