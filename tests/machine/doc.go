// Package machine holds the tests that need more than a program's streams: a
// screen and a keyboard, devices, a terminal, signals and the ramdisk.
package machine
