package fit

import (
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/fit/lanes"
)

const noiseOffsets = 2048

// A dealer hands out rows, disturbed as a recipe says. It goes round and round them, and skips those
// that the model already gets right, making up for that with a greater weight when it does deal one.
type dealer struct {
	data   *view
	rng    *rand.Rand
	rows   []int32
	groups [][]int32
	chance []float32 // for each of rows, that it is dealt in its turn
	turn   int
	credit float32

	recipe
	table                    []float32 // of noise, read from a random place for each row
	noiseBy, stretchBy, back []float32

	places [lanes.Rows]int // in rows, of the block last dealt
}

func newDealer(data *view, rows []int32, r recipe, rng *rand.Rand) *dealer {
	d := &dealer{
		data: data, rng: rng, rows: rows, recipe: r,
		chance:    slices.Repeat([]float32{1}, len(rows)),
		table:     make([]float32, noiseOffsets+data.width),
		noiseBy:   data.perColumn(r.noise),
		stretchBy: data.perColumn(r.stretch),
		back:      data.perColumn(-r.stretch),
	}
	if r.stretch > 0 {
		d.groups = data.byClass(rows)
	}
	for i := range d.table {
		d.table[i] = bell(rng)
	}
	return d
}

// deal fills u with a block of rows.
func (d *dealer) deal(u []float32) {
	data := d.data
	for i := range d.places {
		for d.credit < 1 {
			if d.turn++; d.turn == len(d.rows) {
				d.turn = 0
			}
			d.credit += d.chance[d.turn]
		}
		d.credit--
		d.places[i] = d.turn
		row, out, bits := d.rows[d.turn], u[i*data.width:][:data.width], d.rng.Uint64()
		lanes.MulAdd(out, data.row(row), d.table[bits%noiseOffsets:], d.noiseBy)
		if d.stretch > 0 {
			group := d.groups[data.labels[row]]
			lanes.MulAdd(out, out, data.row(pick(group, bits>>16)), d.stretchBy)
			lanes.MulAdd(out, out, data.row(pick(group, bits>>40)), d.back)
		}
		if d.swap > 0 {
			for range int(float32(d.swap*float32(len(data.columns))) + d.rng.Float32()) {
				bits := d.rng.Uint64()
				j := int(bits >> 32 * uint64(len(data.columns)) >> 32)
				out[j] = data.row(pick(d.rows, bits))[j]
			}
		}
	}
}

// pick chooses one of the rows by the lowest 24 of some random bits.
func pick(rows []int32, bits uint64) int32 { return rows[bits&(1<<24-1)*uint64(len(rows))>>24] }

// row is row i of the block last dealt.
func (d *dealer) row(i int) int32 { return d.rows[d.places[i]] }

// settle takes the size of the error on row i of the block, from 0 to 1, and returns the row's weight.
func (d *dealer) settle(i int, miss float32) float32 {
	chance := &d.chance[d.places[i]]
	weight := 1 / *chance
	*chance = max(d.rarest, min(1, 20*miss))
	return weight
}
