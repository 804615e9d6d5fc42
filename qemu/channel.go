//go:build linux

package qemu

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/redline/redline/korlib/abi"
)

const bufferSize = 256 << 10

var errHungUp = errors.New("the machine closed its channel")

// A host is this end of the protocol that korlib/abi describes.
type host struct {
	options *Options
	caught  atomic.Uint32 // the signals that the program has handlers for, as bits
}

// serve returns the program's exit code.
func (h *host) serve(channel io.ReadWriter) (int, error) {
	options := h.options
	arguments, environment := joinStrings(append([]string{options.Name}, options.Arguments...)), joinStrings(options.Environment)
	if max(len(arguments), len(environment)) > abi.MaxMessageSize {
		return 0, errors.New("the arguments and the environment may each take at most 16M")
	}
	requests := make(chan struct{}, 1)
	defer close(requests)
	terminal, _ := binary.Append(nil, binary.LittleEndian, describeTerminal(options))
	greeting := slices.Concat(message(abi.MessageArguments, arguments), message(abi.MessageEnvironment, environment), message(abi.MessageTerminal, terminal))
	cook := keepTerminal(options.Stdin)
	go answer(channel, greeting, options.Stdin, requests)

	messages := bufio.NewReaderSize(channel, bufferSize)
	var payload []byte
	for {
		var header uint32
		if binary.Read(messages, binary.LittleEndian, &header) != nil {
			return 0, errHungUp
		}
		kind, length := header&0xFF, int(header>>8)
		payload = slices.Grow(payload[:0], length)[:length]
		if _, err := io.ReadFull(messages, payload); err != nil {
			return 0, errHungUp
		}

		var err error
		switch {
		case kind == abi.MessageStdout:
			_, err = cmp.Or(options.Stdout, io.Discard).Write(payload)
		case kind == abi.MessageStderr:
			_, err = cmp.Or(options.Stderr, io.Discard).Write(payload)
		case kind == abi.MessageInput && len(requests) == 0:
			requests <- struct{}{}
		case kind == abi.MessageRaw && length == 4:
			if cook(); payload[0] != 0 {
				makeRaw(options.Stdin)
			}
		case kind == abi.MessageCaught && length == 4:
			h.caught.Store(binary.LittleEndian.Uint32(payload))
		case kind == abi.MessageExit && length == 4:
			return int(int32(binary.LittleEndian.Uint32(payload))), nil
		default:
			return 0, fmt.Errorf("the machine sent a bad message, of kind %d", kind)
		}
		// As under dotnet, a program whose reader has left goes on.
		if err != nil && !errors.Is(err, syscall.EPIPE) {
			return 0, fmt.Errorf("writing the program's output: %w", err)
		}
	}
}

// answer sends greeting, and then input. It reads only on request, so a program
// that never reads leaves its input to others. If a write fails, so does serve's read.
func answer(channel io.Writer, greeting []byte, input io.Reader, requests <-chan struct{}) {
	channel.Write(greeting)
	buffer := make([]byte, bufferSize)
	for range requests {
		count := 0
		if input != nil {
			count, _ = io.ReadAtLeast(input, buffer, 1)
		}
		channel.Write(message(abi.MessageInput, buffer[:count]))
	}
}

func message(kind uint32, payload []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(payload))<<8|kind), payload...)
}

func joinStrings(texts []string) []byte { return []byte(strings.Join(texts, "\x00") + "\x00") }
