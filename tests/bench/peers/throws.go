// A panic with a new error recovered across 1, 10 or 100 non-inlined frames, or 10 frames with a defer each.
// One op is one panic. Arguments: depth1|depth10|depth100|finally10 [scale].

//go:build ignore

package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"strconv"
	"time"
)

type codeError struct {
	message string
	code    int
}

var cleanups int64

//go:noinline
func descend(depth, code int) int {
	if depth == 1 {
		if code != 0 {
			panic(&codeError{"failed", code})
		}
		return 0
	}
	result := descend(depth-1, code)
	return (result ^ result>>3) + depth
}

//go:noinline
func descendGuarded(depth, code int) int {
	defer func() { cleanups = cleanups*3 + int64(depth) }()
	if depth == 1 {
		if code != 0 {
			panic(&codeError{"failed", code})
		}
		return 0
	}
	result := descendGuarded(depth-1, code)
	return (result ^ result>>3) + depth
}

//go:noinline
func attempt(guarded bool, depth, code int) (result int) {
	defer func() {
		if e := recover(); e != nil {
			result = e.(*codeError).code
		}
	}()
	if guarded {
		return descendGuarded(depth, code)
	}
	return descend(depth, code)
}

var cases = map[string]struct {
	guarded      bool
	depth, count int
}{
	"depth1":    {false, 1, 40000},
	"depth10":   {false, 10, 16000},
	"depth100":  {false, 100, 2500},
	"finally10": {true, 10, 12000},
}

func main() {
	if len(os.Args) < 2 || cases[os.Args[1]].count == 0 {
		log.Fatal("usage: throws depth1|depth10|depth100|finally10 [scale]")
	}
	c, scale := cases[os.Args[1]], 1
	if len(os.Args) > 2 {
		var err error
		if scale, err = strconv.Atoi(os.Args[2]); err != nil {
			log.Fatal(err)
		}
	}

	state := uint64(scale)
	codes := make([]int, c.count*scale)
	for i := range codes {
		state = state*6364136223846793005 + 1442695040888963407
		codes[i] = 1 + int((state>>32)*1000>>32)
	}

	var checksum int64
	best, total := time.Duration(math.MaxInt64), time.Duration(0)
	for rounds := 0; rounds < 5 || total < 4*time.Second; rounds++ {
		start := time.Now()
		var sum int64
		cleanups = 0
		for _, code := range codes {
			sum = sum*31 + int64(attempt(c.guarded, c.depth, code))
		}
		sum += cleanups
		elapsed := time.Since(start)
		if rounds > 0 && sum != checksum {
			log.Fatal("The checksum changed between rounds.")
		}
		checksum, best, total = sum, min(best, elapsed), total+elapsed
	}
	fmt.Printf("checksum %d\nops %d\nbest_ns %d\n", checksum, len(codes), best.Nanoseconds())
}
