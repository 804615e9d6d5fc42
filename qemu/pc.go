//go:build linux

package qemu

import (
	"bytes"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/redline/redline/korlib/abi"
)

func runPC(ctx context.Context, path string, options *Options) (int, error) {
	emulator, err := exec.LookPath(Emulator)
	if err != nil {
		return 0, fmt.Errorf("%s is not on PATH: install QEMU 7.2 or later (Debian's package is qemu-system-x86), or use --target linux", Emulator)
	}
	image, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer image.Close()
	if err := checkFits(image, options.Memory); err != nil {
		return 0, err
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return 0, err
	}
	defer ours.Close()

	var diagnostics bytes.Buffer
	cmd := command(ctx, emulator, emulatorArguments(options, hasKVM())...)
	cmd.ExtraFiles = []*os.File{image, theirs}
	cmd.Stdout, cmd.Stderr = &diagnostics, &diagnostics
	cmd.SysProcAttr.Setpgid = true // Ctrl-C is for the caller to act on
	serial, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	theirs.Close()
	if err != nil {
		return 0, err
	}

	host := host{options: options}
	var killedBy atomic.Int32
	defer forwardSignal(options.Signals, func(signal syscall.Signal) {
		if host.caught.Load()>>signal&1 != 0 {
			serial.Write([]byte{byte(signal)})
		} else {
			killedBy.Store(int32(signal))
			cmd.Process.Kill()
		}
	})()
	code, err := host.serve(ours)
	cmd.Process.Kill()
	cmd.Wait()
	switch {
	case err != nil && killedBy.Load() != 0:
		return signalled(syscall.Signal(killedBy.Load())), nil
	case err == errHungUp:
		return 0, errors.New(strings.TrimSpace("the machine stopped before its program ended\n" + diagnostics.String()))
	}
	return code, err
}

// checkFits refuses an image that would leave the firmware no room, as that may hang.
func checkFits(image *os.File, memory uint64) error {
	const spare = 4 << 20
	file, err := elf.NewFile(image)
	if err != nil {
		return err
	}
	for _, segment := range file.Progs {
		if need := segment.Paddr + segment.Memsz + spare; need > memory {
			return fmt.Errorf("the image does not fit in %dM of memory: raise --memory", memory>>20)
		}
	}
	return nil
}

func socketPair() (ours, theirs *os.File, err error) {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC|syscall.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	return os.NewFile(uintptr(ends[0]), "channel"), os.NewFile(uintptr(ends[1]), "channel"), nil
}

// needsFullPC reports whether microvm, which starts sooner, lacks something that is asked for.
func (o *Options) needsFullPC() bool { return o.Display || len(o.Devices) > 0 }

// emulatorArguments holds none of the user's text but the checked names of devices:
// the image and the channel are descriptors 3 and 4, and all else goes over the channel.
func emulatorArguments(options *Options, kvm bool) []string {
	arguments := []string{
		"-cpu", "max", "-m", fmt.Sprintf("%dM", (options.Memory+1<<20-1)>>20), "-smp", strconv.Itoa(options.CPUs),
		"-nodefaults", "-no-user-config", "-no-reboot", "-nic", "none",
		"-kernel", "/dev/fd/3", "-append", abi.ChannelOption,
		"-serial", "stdio", "-chardev", "socket,id=channel,fd=4",
	}
	add := func(more ...string) { arguments = append(arguments, more...) }
	if options.needsFullPC() {
		add("-machine", "q35", "-device", fmt.Sprintf("virtio-serial-pci,disable-legacy=on,max_ports=2,addr=%#x", abi.ChannelSlot))
	} else {
		add("-machine", "microvm,rtc=on,pit=on", "-global", "virtio-mmio.force-legacy=false")
		add("-device", "virtio-serial-device,bus=virtio-mmio-bus.0,max_ports=2")
	}
	add("-device", fmt.Sprintf("virtserialport,chardev=channel,nr=%d", abi.ChannelPort))
	add("-device", fmt.Sprintf("isa-debug-exit,iobase=%#x", abi.ExitPort))
	for _, device := range options.Devices {
		add("-device", device)
	}
	if options.Display {
		add("-device", "VGA", "-display", "gtk")
	} else {
		add("-display", "none")
	}
	if options.DebugPort != 0 {
		add("-S", "-gdb", fmt.Sprint("tcp:127.0.0.1:", options.DebugPort))
	}
	if kvm && options.DebugPort == 0 { // under KVM, loading the image would wipe out a breakpoint
		add("-accel", "kvm")
	} else {
		add("-accel", "tcg,thread=multi")
	}
	return arguments
}

// hasKVM asks for the CPU's flag too: without it, /dev/kvm emulates far more slowly than QEMU.
func hasKVM() bool {
	const readAndWrite = 6
	processors, _ := os.ReadFile("/proc/cpuinfo")
	return regexp.MustCompile(`(?m)^flags\b.* (vmx|svm)( |$)`).Match(processors) && syscall.Access("/dev/kvm", readAndWrite) == nil
}
