//go:build linux

package qemu

import (
	"bytes"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/redline/redline/korlib/abi"
)

// converse runs serve against a guest that sends and expects messages in turn, starting with expecting.
func converse(t *testing.T, options *Options, script ...[]byte) (int, error) {
	ours, guest := net.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer guest.Close()
		for i, turn := range script {
			got := make([]byte, len(turn))
			if i%2 == 1 {
				guest.Write(turn)
			} else if io.ReadFull(guest, got); !bytes.Equal(got, turn) {
				t.Errorf("the guest got %q, want %q", got, turn)
			}
		}
	}()
	code, err := (&host{options: options}).serve(ours)
	ours.Close()
	<-done
	return code, err
}

func greeting(arguments, environment string) []byte {
	return slices.Concat(message(abi.MessageArguments, []byte(arguments)), message(abi.MessageEnvironment, []byte(environment)),
		message(abi.MessageTerminal, make([]byte, 12)))
}

func TestChannelCarriesEverything(t *testing.T) {
	var stdout, stderr bytes.Buffer
	options := &Options{
		Name: "app", Arguments: []string{"", "a,b \xFF"}, Environment: []string{"K=v"},
		Stdin: strings.NewReader("in"), Stdout: &stdout, Stderr: &stderr,
	}
	ask := message(abi.MessageInput, nil)
	code, err := converse(t, options,
		greeting("app\x00\x00a,b \xFF\x00", "K=v\x00"),
		slices.Concat(message(abi.MessageStdout, []byte("out\x00")), message(abi.MessageStderr, []byte("err")), ask),
		message(abi.MessageInput, []byte("in")), ask, message(abi.MessageInput, nil),
		message(abi.MessageExit, []byte{0xFE, 0xFF, 0xFF, 0xFF}))
	if code != -2 || err != nil || stdout.String() != "out\x00" || stderr.String() != "err" {
		t.Errorf("code %d, error %v, stdout %q, stderr %q", code, err, &stdout, &stderr)
	}
}

func TestChannelLeavesInputUnread(t *testing.T) {
	input := strings.NewReader("for the next program")
	converse(t, &Options{Stdin: input}, greeting("\x00", "\x00"), message(abi.MessageExit, make([]byte, 4)))
	if input.Len() != int(input.Size()) {
		t.Error("input was read that the program never asked for")
	}
}

func TestChannelRefusesNonsense(t *testing.T) {
	if _, err := converse(t, &Options{}, greeting("\x00", "\x00"), message(abi.MessageStdout, []byte("cut"))[:5]); !errors.Is(err, errHungUp) {
		t.Errorf("a cut message gave %v", err)
	}
	if _, err := converse(t, &Options{}, greeting("\x00", "\x00"), message(99, nil)); err == nil || errors.Is(err, errHungUp) {
		t.Errorf("an unknown message gave %v", err)
	}
}

func TestBadOptionsAndImages(t *testing.T) {
	for want, options := range map[string]Options{
		"at least 16M": {Memory: 1 << 20}, "from 1 to 64 CPUs": {CPUs: 65}, "holds a NUL": {Arguments: []string{"a\x00"}}, "not an image": {},
		"not the name of a device": {Devices: []string{"loader,file=x"}},
	} {
		if code, err := Run(t.Context(), "channel_test.go", options); code != abi.ExitFailure || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("code %d, error %v; want one that says %q", code, err, want)
		}
	}
}
