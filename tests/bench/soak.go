package main

import (
	"errors"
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
	t := newTable(fmt.Sprint("soak: ", s.soakTime, " on two CPUs"), "Tenth", "Threads", "Throws", "Live MiB", "Committed MiB")
	var live, committed [2]float64 // the most in each half, in MiB
	for tenth := 1; tenth <= 10; tenth++ {
		at := func(name string) string { return fmt.Sprint(name, tenth) }
		half, liveNow, committedNow := (tenth-1)/5, r.value(at("live"))/(1<<20), r.value(at("committed"))/(1<<20)
		t.row(at(""), r.field(at("threads")), r.field(at("throws")), number(liveNow), number(committedNow))
		live[half], committed[half] = max(live[half], liveNow), max(committed[half], committedNow)
	}
	// The kernel's own count would miss memory that it had lost track of.
	t.row("peak, as Linux saw it", "", "", "", number(r.peakMiB))
	const slack = 1.1
	if live[0] == 0 || live[1] > slack*live[0] || committed[1] > slack*committed[0] || r.peakMiB > 1.5*committed[0] {
		return errors.New("memory grew")
	}
	return nil
}
