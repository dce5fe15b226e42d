package memory_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/memory"
)

const side = 40

// scribble is three lines, one pixel thick, that keep three pixels from the border.
func scribble(seed uint64) (strokes []image.Point) {
	random := rand.New(rand.NewPCG(seed, 9))
	for range 3 {
		from, to := image.Pt(3+random.IntN(side-6), 3+random.IntN(side-6)), image.Pt(3+random.IntN(side-6), 3+random.IntN(side-6))
		for step := range side + 1 {
			strokes = append(strokes, from.Add(to.Sub(from).Mul(step).Div(side)))
		}
	}
	return strokes
}

func drawn(strokes []image.Point, shift image.Point, ink, ground color.Color) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		picture.Set(i%side, i/side, ground)
	}
	for _, p := range strokes {
		picture.Set(p.X+shift.X, p.Y+shift.Y, ink)
	}
	return picture
}

func storeDrawings(t *testing.T, pictures map[string]image.Image, options memory.Options) (recall func(image.Image) string, result *memory.Result) {
	keys, err := memory.FromImages(pictures)
	require.NoError(t, err)
	options.Hausdorff = true
	result, err = memory.Store(keys, nil, options)
	require.NoError(t, err)
	return func(picture image.Image) string {
		row, err := memory.Pixels(picture, result.Net.Memory.KeyImage)
		require.NoError(t, err)
		class, _ := result.Net.Evaluate(row)
		return result.Net.Classes()[class]
	}, result
}

func TestHausdorffRecallsShiftedDrawings(t *testing.T) {
	for _, tones := range [][2]color.Color{
		{color.Black, color.White}, {color.White, color.Black}, {color.Black, color.Transparent}, {color.NRGBA{200, 30, 30, 255}, color.White},
	} {
		for _, norm := range []ir.Norm{ir.D1, ir.DInf} {
			pictures := map[string]image.Image{}
			for seed := range uint64(4) {
				pictures[strconv.Itoa(int(seed))] = drawn(scribble(seed), image.Point{}, tones[0], tones[1])
			}
			recall, _ := storeDrawings(t, pictures, memory.Options{Metric: norm})
			for seed := range uint64(4) {
				for _, shift := range []image.Point{{0, 0}, {1, 0}, {-2, 1}, {2, 2}} {
					assert.Equal(t, strconv.Itoa(int(seed)), recall(drawn(scribble(seed), shift, tones[0], tones[1])))
				}
				assert.Equal(t, "unknown", recall(drawn(scribble(seed+10), image.Point{}, tones[0], tones[1])))
			}
			assert.Equal(t, "unknown", recall(drawn(nil, image.Point{}, tones[0], tones[1])))
			assert.Equal(t, "unknown", recall(drawn(nil, image.Point{}, tones[1], tones[0])))
		}
	}
}

func TestHausdorffBallIsExactAndTheNearestKeyWins(t *testing.T) {
	dot := func(x, y int) image.Image {
		return drawn([]image.Point{{x, y}}, image.Point{}, color.Black, color.White)
	}
	pictures := map[string]image.Image{"left": dot(10, 10), "right": dot(13, 10)}
	recall, _ := storeDrawings(t, pictures, memory.Options{Metric: ir.D1, Radius: new(3.0)})
	assert.Equal(t, []string{"left", "right", "left", "unknown"}, []string{recall(dot(11, 10)), recall(dot(12, 10)), recall(dot(8, 9)), recall(dot(8, 8))})
	recall, _ = storeDrawings(t, pictures, memory.Options{Metric: ir.DInf, Radius: new(3.0)})
	assert.Equal(t, []string{"left", "unknown"}, []string{recall(dot(7, 7)), recall(dot(6, 10))})
	_, result := storeDrawings(t, pictures, memory.Options{})
	assert.Equal(t, []float64{1, 1}, result.Radii)
}

func TestHausdorffRefusesWhatIsNoDrawing(t *testing.T) {
	ramp := image.NewGray(image.Rect(0, 0, side, side))
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i)
	}
	for want, picture := range map[string]image.Image{"more than two tones": ramp, "is blank": image.NewGray(ramp.Rect)} {
		keys, err := memory.FromImages(map[string]image.Image{"a": picture})
		require.NoError(t, err)
		_, err = memory.Store(keys, nil, memory.Options{Hausdorff: true})
		assert.ErrorContains(t, err, want)
	}
}
