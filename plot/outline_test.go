package plot

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// Every border is shared by two loops that run opposite ways, or it is the frame. So the loops'
// signed areas add up to the grid's exactly, and the regions have no gaps between them.
func TestOutlinesTileTheGrid(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := &grid{columns: 1 + random.IntN(30), rows: 1 + random.IntN(30)}
		noise := random.Float64() * random.Float64()
		for i := range g.columns * g.rows {
			class := (i%g.columns + 2*(i/g.columns)) / 17
			if random.Float64() < noise {
				class = random.IntN(3)
			}
			g.classes = append(g.classes, int32(class))
		}
		twiceArea := 0
		for _, loops := range g.outlines() {
			for _, loop := range loops {
				require.Equal(t, loop[0], loop[len(loop)-1])
				for i, b := range loop[1:] {
					twiceArea += loop[i].x*b.y - b.x*loop[i].y
				}
			}
		}
		require.Equal(t, 2*g.columns*g.rows, twiceArea, seed)
	}
}
