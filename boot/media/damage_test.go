package media_test

import (
	"bytes"
	"debug/elf"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/redline/redline/boot"
	"github.com/redline/redline/boot/media"
)

// Whatever the structures before the image hold, Extract must return, name the file if it fails, and stay small.
func TestDamagedMedium(t *testing.T) {
	image := build(t, media.Platform(boot.PC()), 0)
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range formats() {
		whole := must(f.make(image, ""))
		var used []int
		for offset, b := range whole[:bytes.Index(whole, image[:len(elf.ELFMAG)+28])] {
			if b != 0 {
				used = append(used, offset)
			}
		}
		file := must(os.Create(filepath.Join(t.TempDir(), f.name)))
		defer file.Close()
		must(file.Write(whole))
		for range 1000 {
			offsets := make([]int, 1+random.IntN(4))
			for i := range offsets {
				offsets[i] = used[random.IntN(len(used))] + random.IntN(4)
				must(file.WriteAt([]byte{byte(random.Uint32() >> random.IntN(32))}, int64(offsets[i])))
			}
			before := allocated()
			if _, err := media.Extract(file); err != nil && !strings.Contains(err.Error(), file.Name()) || allocated()-before > 100<<20 {
				t.Fatalf("a %s damaged at %v took %d bytes and gave %v", f.name, offsets, allocated()-before, err)
			}
			for _, offset := range offsets {
				must(file.WriteAt(whole[offset:offset+1], int64(offset)))
			}
		}
	}
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}
