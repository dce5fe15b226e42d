package train

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// mix folds a word into a hash, with the finaliser of SplitMix64.
func mix(hash, word uint64) uint64 {
	hash = (hash + 0x9e3779b97f4a7c15) ^ word
	hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>27) * 0x94d049bb133111eb
	return hash ^ hash>>31
}

// bitsOf gives all gaps the same bits, and both zeros.
func bitsOf(v float64) uint64 {
	if math.IsNaN(v) {
		return math.MaxUint64
	}
	return math.Float64bits(v + 0)
}

// rowHashes hashes all that the table says of each row, but for its place.
func rowHashes(ctx context.Context, t *dataset.Table) ([]uint64, error) {
	hashes := make([]uint64, t.Len())
	for r, label := range t.Labels {
		if r%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		hash := uint64(label)
		for _, v := range t.Row(r) {
			hash = mix(hash, bitsOf(v))
		}
		for _, column := range [][]float64{t.Weights, t.Times} {
			if column != nil {
				hash = mix(hash, bitsOf(column[r]))
			}
		}
		hashes[r] = hash
	}
	// A group's number depends on the order of the file, so its rows stand for it.
	ofGroup := map[int32]uint64{}
	for r, group := range t.Groups {
		ofGroup[group] += hashes[r]
	}
	for r, group := range t.Groups {
		hashes[r] = mix(hashes[r], ofGroup[group])
	}
	return hashes, nil
}

// dataHash identifies a table, whatever the order of its rows.
func dataHash(ctx context.Context, t *dataset.Table, rowHashes []uint64) (string, error) {
	hash := sha256.New()
	for _, in := range t.Inputs {
		fmt.Fprintf(hash, "%q%q", in.Name, in.Categories)
	}
	fmt.Fprintf(hash, "%q", t.Classes)
	return parallel.Await(ctx, func() string {
		binary.Write(hash, binary.LittleEndian, slices.Sorted(slices.Values(rowHashes)))
		return fmt.Sprintf("%.8x", hash.Sum(nil))
	})
}

// randomOrder depends only on the seed and on what the rows hold. A row more or less leaves the others
// in their order, which keeps retraining steady.
func randomOrder(hashes []uint64, seed uint64) []int {
	type keyed struct {
		key uint64
		row int
	}
	rows, copies := make([]keyed, len(hashes)), make(map[uint64]uint64, len(hashes))
	for r, hash := range hashes {
		rows[r] = keyed{mix(mix(hash, copies[hash]), seed), r}
		copies[hash]++
	}
	slices.SortFunc(rows, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	order := make([]int, len(rows))
	for i := range rows {
		order[i] = rows[i].row
	}
	return order
}

// shuffled returns a copy of the table in [randomOrder], with its groups numbered in that order.
func shuffled(ctx context.Context, t *dataset.Table, hashes []uint64, seed uint64) (*dataset.Table, error) {
	order, err := parallel.Await(ctx, func() []int { return randomOrder(hashes, seed) })
	if err != nil {
		return nil, err
	}
	t = t.Select(order)
	numbers := map[int32]int32{}
	for r, group := range t.Groups {
		if _, seen := numbers[group]; !seen {
			numbers[group] = int32(len(numbers))
		}
		t.Groups[r] = numbers[group]
	}
	return t, ctx.Err()
}
