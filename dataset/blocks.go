package dataset

import (
	"io"
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	blockBytes  = 128 << 10 // small enough to stay in a core's cache while it is parsed
	blockValues = 64 << 10  // bounds what one block of short rows can turn into
	maxWorkers  = 8
)

// A block is whole rows of a file, which can be parsed without the others.
type block struct {
	text []byte
	line int  // on which it starts
	last bool // nothing follows
}

// nextBlock consumes rows of about maxLines lines at most. It returns io.EOF after the last.
func (s *source) nextBlock(d dialect, maxLines int) (b block, err error) {
	b.line = s.line
	b.text, b.last, err = s.take(blockBytes, func(text []byte) []byte {
		for lines, all := maxLines, countLines(text); lines < all; lines *= 2 {
			if rows := d.wholeRows(firstLines(text, lines)); len(rows) > 0 {
				return rows
			}
		}
		return d.wholeRows(text)
	})
	if err == nil && len(b.text) == 0 {
		err = io.EOF
	}
	return b, err
}

// A blockWorker parses blocks while other workers do, and commits each when its turn comes.
type blockWorker interface {
	parse(block)
	commit() error
}

// eachBlock shares the rest of the source among workers, and stops at the first error in the file's
// order. Each row turns into rowValues values. A worker holds one block at a time, so memory is bounded.
func (s *source) eachBlock(d dialect, rowValues int, newWorker func() blockWorker) error {
	var (
		reading sync.Mutex
		stopped atomic.Bool
		workers sync.WaitGroup
		turn    = make(chan error, 1) // yields the outcome so far, once the latest block is committed
	)
	turn <- nil
	// One worker more than there are cores keeps them busy while another waits for its turn.
	for range min(runtime.GOMAXPROCS(0)+1, maxWorkers) {
		worker := newWorker()
		workers.Go(func() {
			var text []byte
			for {
				reading.Lock()
				if stopped.Load() {
					reading.Unlock()
					return
				}
				b, err := s.nextBlock(d, max(1, blockValues/rowValues))
				if err != nil {
					stopped.Store(true)
				}
				text = append(text[:0], b.text...)
				before, after := turn, make(chan error, 1)
				turn = after
				reading.Unlock()

				if b.text = text; err == nil {
					worker.parse(b)
				}
				if earlier := <-before; earlier != nil {
					err = earlier
				} else if err == nil {
					err = worker.commit()
				}
				if err != nil {
					stopped.Store(true)
				}
				after <- err
			}
		})
	}
	workers.Wait()
	if err := <-turn; err != io.EOF {
		return err
	}
	return nil
}
