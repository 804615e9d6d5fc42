package reach

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/redline/redline/aot/metadata"
)

// batchSize is enough functions to make handing them to a worker cheap.
const batchSize = 16

// A batch is some functions that one worker imports.
type batch struct {
	nodes []*Node
	done  chan error
}

// importPending imports functions on every core until none is pending. Meanwhile it follows
// those that are done, in the order they were found, which finds more.
func (g *Graph) importPending(ctx context.Context) error {
	cores := runtime.GOMAXPROCS(0)
	batches := make(chan batch, 8*cores)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(batches)
	for range cores {
		workers.Go(func() {
			for b := range batches {
				b.done <- g.importAll(b.nodes)
			}
		})
	}
	var started []batch
	for len(g.pending) > 0 || len(started) > 0 {
		for len(g.pending) > 0 && len(started) < cap(batches) {
			count := min(len(g.pending), batchSize)
			b := batch{g.pending[:count], make(chan error, 1)}
			g.pending, started = g.pending[count:], append(started, b)
			batches <- b
		}
		if err := <-started[0].done; err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, node := range started[0].nodes {
			g.follow(node)
		}
		started = started[1:]
	}
	return nil
}

func (g *Graph) importAll(nodes []*Node) (err error) {
	var node *Node
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *metadata.FormatError:
			err = r
		default:
			err = fmt.Errorf("internal error while importing %s: %v\n%s", node.Symbol.Name, r, debug.Stack())
		}
	}()
	for _, node = range nodes {
		if node.refusal != nil {
			node.Body = g.frontend.Trap(node.Symbol, node.refusal)
		} else {
			node.Body = g.frontend.Import(node.Symbol)
		}
	}
	return nil
}
