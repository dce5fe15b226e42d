package dataset

import (
	"io"
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	batchBytes  = 128 << 10 // small enough to stay in a core's cache while it is parsed
	batchValues = 64 << 10  // bounds what one batch of short rows can turn into
	maxWorkers  = 8
)

// A row is what every format is read into.
type row struct {
	cells  []field // at most one more than MaxColumns
	text   []byte  // all of it, in a delimited file
	line   int     // on which it starts
	weight float64 // 1, unless an ARFF file says otherwise
	fault  string  // why it has no cells, if it is broken in a way that spares the other rows
	last   bool    // no other row follows, as far as the format can tell
}

// A batch holds some rows of a file, which can be parsed without the others.
type batch interface {
	// read takes the next rows of the file, about maxRows at most, or returns io.EOF.
	// Only one batch of a file reads at a time.
	read(maxRows int) error
	// next returns each row in turn, and then nil. The row's text is valid until the next read.
	next() *row
	// verbatim returns a cell of the current row with any blanks around it.
	verbatim(column int) []byte
	// err says why next stopped early, if it did.
	err() error
}

// A rowSource is the rows of a file, in any format.
type rowSource interface {
	newBatch() batch
	io.Closer
}

// A batchWorker parses batches while other workers do, and commits each when its turn comes.
type batchWorker interface {
	parse(batch)
	commit() error
}

// eachBatch shares rows among workers, and stops at the first error in the file's order. Each row
// turns into rowValues values. A worker holds one batch at a time, so memory is bounded.
func eachBatch(rows rowSource, rowValues int, newWorker func() batchWorker) error {
	var (
		reading sync.Mutex
		stopped atomic.Bool
		workers sync.WaitGroup
		turn    = make(chan error, 1) // yields the outcome so far, once the latest batch is committed
	)
	turn <- nil
	// One worker more than there are cores keeps them busy while another waits for its turn.
	for range min(runtime.GOMAXPROCS(0)+1, maxWorkers) {
		worker, b := newWorker(), rows.newBatch()
		workers.Go(func() {
			for {
				reading.Lock()
				if stopped.Load() {
					reading.Unlock()
					return
				}
				err := b.read(max(1, batchValues/rowValues))
				if err != nil {
					stopped.Store(true)
				}
				before, after := turn, make(chan error, 1)
				turn = after
				reading.Unlock()

				if err == nil {
					worker.parse(b)
				}
				if earlier := <-before; earlier != nil {
					err = earlier
				} else if err == nil {
					if err = worker.commit(); err == nil {
						err = b.err()
					}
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
