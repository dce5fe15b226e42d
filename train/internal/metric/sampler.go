package metric

import (
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
)

const noiseOffsets = 2048

// A sampler goes round and round some rows, and hands them out disturbed as a config says.
type sampler struct {
	config
	data   *matrix
	rng    *rand.Rand
	rows   []int32
	groups [][]int32 // the rows of each class
	turn   int

	table                    []float32 // of noise, read from a random place for each row
	noiseBy, stretchBy, back []float32
}

func newSampler(data *matrix, rows []int32, r config, rng *rand.Rand) *sampler {
	d := &sampler{
		config: r, data: data, rng: rng, rows: rows,
		groups:    data.byClass(rows),
		table:     make([]float32, noiseOffsets+data.width),
		noiseBy:   data.perColumn(r.noise),
		stretchBy: data.perColumn(r.stretch),
		back:      data.perColumn(-r.stretch),
	}
	for i := range d.table {
		d.table[i] = gaussian(rng)
	}
	return d
}

// sample fills u with a block of rows, and gives their labels.
func (d *sampler) sample(u []float32, labels *[lanes.Rows]int32) {
	data := d.data
	// A loop with nothing else in it lets the processor wait for many rows at once.
	for i := range labels {
		row := d.rows[d.turn]
		if d.turn++; d.turn == len(d.rows) {
			d.turn = 0
		}
		labels[i] = data.labels[row]
		copy(u[i*data.width:], data.row(row))
	}
	if d.noise > 0 {
		d.augment(u, labels)
	}
	d.addNegatives(u, labels)
}

func (d *sampler) augment(u []float32, labels *[lanes.Rows]int32) {
	data, columns := d.data, len(d.data.columns)
	for i, label := range labels {
		out, bits := u[i*data.width:][:data.width], d.rng.Uint64()
		lanes.MulAdd(out, out, d.table[bits%noiseOffsets:], d.noiseBy)
		if d.stretch > 0 {
			lanes.MulAdd(out, out, data.row(pick(d.groups[label], bits>>16)), d.stretchBy)
			lanes.MulAdd(out, out, data.row(pick(d.groups[label], bits>>40)), d.back)
		}
	}
	for range int(d.swap * float32(lanes.Rows*columns)) {
		bits := d.rng.Uint64()
		i, j := int(bits>>24%lanes.Rows), int(bits>>32*uint64(columns)>>32)
		u[i*data.width+j] = data.row(pick(d.rows, bits))[j]
	}
}

// addNegatives turns the last rows of a block into negatives, which teach a model what to reject. Each lies
// between two classes, or takes its columns from all over the table.
func (d *sampler) addNegatives(u []float32, labels *[lanes.Rows]int32) {
	data := d.data
	for i := lanes.Rows - d.negatives; i < lanes.Rows; i++ {
		out, other := u[i*data.width:][:len(data.columns)], pick(d.rows, d.rng.Uint64())
		between := i%2 == 0 && data.labels[other] != labels[i]
		for j := range out {
			if between {
				out[j] = (out[j] + data.row(other)[j]) / 2
			} else {
				out[j] = data.row(pick(d.rows, d.rng.Uint64()))[j]
			}
		}
		labels[i] = int32(data.classes)
	}
	// The rows that made way get their turn in the next block.
	d.turn = (d.turn + len(d.rows)*lanes.Rows - d.negatives) % len(d.rows)
}

// pick chooses one of the rows by the lowest 24 of some random bits.
func pick(rows []int32, bits uint64) int32 { return rows[bits&(1<<24-1)*uint64(len(rows))>>24] }
