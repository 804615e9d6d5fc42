package files

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/redline/redline/korlib/sched"
)

const readWrite = 2

func TestMain(m *testing.M) {
	sched.HostThread(false)
	m.Run()
}

// TestContents changes a file and a slice alike, across the ends of chunks.
func TestContents(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	file := int(Open("/tmp/contents", create|readWrite, 0o644))
	defer Close(file)
	var want []byte
	resize := func(size int) { want = append(want, make([]byte, max(size-len(want), 0))...)[:size] }
	for round := range 300 {
		offset := max(random.IntN(4)*chunkSize+random.IntN(2000)-1000, 0)
		if random.IntN(4) == 0 {
			Truncate(file, int64(offset))
			resize(offset)
		} else {
			data := bytes.Repeat([]byte{byte(round) | 1}, 1+random.IntN(1<<random.IntN(20)))
			Write(file, string(data), int64(offset))
			resize(max(len(want), offset+len(data)))
			copy(want[offset:], data)
		}
		got := bytes.Repeat([]byte{0xFF}, len(want)+1)
		if count := Read(file, got, 0); !bytes.Equal(got[:count], want) {
			t.Fatalf("round %d: the file has %d bytes, and differs from the %d that it should have", round, count, len(want))
		}
	}
}

// TestNames takes steps in order, each of which has the result that Linux gives.
func TestNames(t *testing.T) {
	var status Status
	for i, step := range []struct{ got, want Result }{
		{MakeDirectory("/tmp/a", 0o777), 0},
		{MakeDirectory("/tmp/a", 0o777), Exists},
		{MakeDirectory("/tmp/a/b/c", 0o777), NoEntry},
		{MakeDirectory("/tmp/a/b", 0o777), 0},
		{Close(int(Open("/tmp/a/b/file", create|writeOnly, 0o644))), 0},
		{Stat("/tmp/a/b/file/", true, &status), NotDirectory},
		{Rename("/tmp/a", "/tmp/a/b/inside"), Invalid},
		{Rename("/tmp/a/b/file", "/tmp/a/b"), IsDirectory},
		{Remove("/tmp/a", true), NotEmpty},
		{Link("/tmp/a", "/tmp/twin"), NotPermitted},
		{Symlink("a/b", "/tmp/short"), 0},
		{Stat("/tmp/short/../b/file", true, &status), 0},
		{Rename("/tmp/a", "/tmp/moved"), 0},
		{Stat("/tmp/short", true, &status), NoEntry},
		{Stat("/tmp/short", false, &status), 0},
		{Symlink("round", "/tmp/round"), 0},
		{Open("/tmp/round", readOnly, 0), Loop},
	} {
		if step.got != step.want {
			t.Errorf("step %d gives %d, want %d", i, step.got, step.want)
		}
	}
}
