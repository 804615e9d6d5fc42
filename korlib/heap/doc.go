// Package heap allocates managed objects and collects them. It may import abi,
// machine, magic, report, sched, shortage and upcall. Start with New, then collect.
//
// The collector is sticky Immix. Small objects are bump-allocated into the free
// lines of blocks, and large ones get pages of their own. An object is old if it
// is marked, and every survivor of a collection is. So a minor collection traces
// from the roots and the dirty cards and stops at marks, and a full one clears
// the marks first. Either kind copies survivors out of the blocks that it chose
// to evacuate, and marks the others where they lie.
//
// The heap is traced precisely. Stacks and registers are not: whatever a word
// there points into stays put for that collection. Threads therefore need no
// safe points, and may be stopped between any two instructions.
//
// One lock guards all of the package's state but the threads' buffers and the CPUs' shares.
package heap
