// Package parallel spreads a loop over every core.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns f(0), …, f(n-1), which it computes in any order. It gives up if ctx is cancelled.
func Map[T any](ctx context.Context, n int, f func(i int) T) ([]T, error) {
	results := make([]T, n)
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			results[i] = f(i)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return results, ctx.Err()
}

// Each calls f(0), …, f(n-1) in any order, and returns the first of their errors.
func Each(ctx context.Context, n int, f func(i int) error) error {
	errs, err := Map(ctx, n, f)
	return cmp.Or(err, cmp.Or(errs...))
}

// Await returns f(), or gives up on it when ctx is cancelled. As f may then still be running, it must
// read nothing that the caller might change.
func Await[T any](ctx context.Context, f func() T) (result T, err error) {
	done := make(chan T, 1)
	go func() { done <- f() }()
	select {
	case result = <-done:
	case <-ctx.Done():
	}
	return result, ctx.Err()
}
