package memory_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/memory"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
)

func paint(width, height int, at func(x, y float64) float64) *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(min(max(at(float64(i%width), float64(i/width)), 0), 255))
	}
	return picture
}

// A family makes pictures that look alike, and are unrelated.
type family func(random *rand.Rand, width, height int) *image.Gray

func static(random *rand.Rand, width, height int) *image.Gray {
	return paint(width, height, func(_, _ float64) float64 { return 256 * random.Float64() })
}

func blocks(random *rand.Rand, width, height int) *image.Gray {
	bits := [2]uint64{random.Uint64(), random.Uint64()}
	return paint(width, height, func(x, y float64) float64 {
		i := int(x)/5*10 + int(y)/5
		return 255 * float64(bits[i/64]>>(i%64)&1)
	})
}

func waves(random *rand.Rand, width, height int) *image.Gray {
	var w [6][3]float64
	for i := range w {
		w[i] = [3]float64{random.NormFloat64() / 3, random.NormFloat64() / 3, 7 * random.Float64()}
	}
	return paint(width, height, func(x, y float64) float64 {
		sum := 128.0
		for _, w := range w {
			sum += 40 * math.Sin(w[0]*x+w[1]*y+w[2])
		}
		return sum
	})
}

// haze has so little contrast that salt-and-pepper noise takes it further than any other haze lies.
func haze(random *rand.Rand, width, height int) *image.Gray {
	picture := waves(random, width, height)
	for i, v := range picture.Pix {
		picture.Pix[i] = 96 + v/4
	}
	return picture
}

// strokes are thin dark lines on a plain background.
func strokes(random *rand.Rand, width, height int) *image.Gray {
	var lines [3][3]float64
	for i := range lines {
		sin, cos := math.Sincos(7 * random.Float64())
		lines[i] = [3]float64{sin, cos, 30*random.Float64() - 15}
	}
	return paint(width, height, func(x, y float64) float64 {
		if slices.ContainsFunc(lines[:], func(l [3]float64) bool { return math.Abs(l[0]*(x-25)+l[1]*(y-25)-l[2]) < 1 }) {
			return 20
		}
		return 240
	})
}

func numbers(picture *image.Gray) []float64 {
	values := make([]float64, len(picture.Pix))
	for i, v := range picture.Pix {
		values[i] = float64(v)
	}
	return values
}

type stored struct {
	*memory.Result
	net          *runtime.Net
	keys, values [][]float64
}

// store makes the slides' memory, of 2,500-pixel keys and 1,500-pixel values.
func store(t testing.TB, random *rand.Rand, draw family, pairs int, metric ir.Norm) (s stored) {
	keys, values := map[string]image.Image{}, map[string]image.Image{}
	for i := range pairs {
		key, value, name := draw(random, 50, 50), static(random, 50, 30), fmt.Sprintf("%04d", i)
		keys[name], values[name] = key, value
		s.keys, s.values = append(s.keys, numbers(key)), append(s.values, numbers(value))
	}
	keyPatterns, err := memory.FromImages(keys)
	require.NoError(t, err)
	valuePatterns, err := memory.FromImages(values)
	require.NoError(t, err)
	s.Result, err = memory.Store(keyPatterns, valuePatterns, memory.Options{Metric: metric})
	require.NoError(t, err)
	s.net, err = runtime.New(s.Net)
	require.NoError(t, err)
	return s
}

func (s stored) recalls(key []float64, pair int) bool {
	value, ok := s.net.Recall(key)
	return ok && slices.Equal(value, s.values[pair])
}

// toward is the worst noise: it moves a key as far toward another pattern as the radius allows.
func toward(key, other []float64, metric ir.Norm, radius float64) []float64 {
	moved := slices.Clone(key)
	for i := range moved {
		step := min(max(other[i]-key[i], -radius), radius)
		if moved[i] += step; metric == ir.D1 {
			radius -= math.Abs(step)
		}
	}
	return moved
}

func saltAndPepper(random *rand.Rand, key []float64) []float64 {
	noisy := slices.Clone(key)
	for _, i := range random.Perm(len(key))[:len(key)/5] {
		noisy[i] = 255 * float64(random.IntN(2))
	}
	return noisy
}

func TestTheSlidesMemory(t *testing.T) {
	for _, c := range []struct {
		name   string
		draw   family
		pairs  int
		metric ir.Norm
	}{
		{"static", static, 1, ir.D1}, {"blocks", blocks, 1, ir.D1}, {"waves", waves, 1, ir.D1}, {"waves", waves, 1, ir.DInf},
		{"static", static, 3, ir.D1}, {"blocks", blocks, 3, ir.D1}, {"waves", waves, 3, ir.D1}, {"blocks", blocks, 3, ir.DInf},
		{"haze", haze, 1, ir.D1}, {"haze", haze, 20, ir.D1}, {"strokes", strokes, 1, ir.D1}, {"strokes", strokes, 20, ir.D1},
		{"static", static, 100, ir.DInf}, {"static", static, 1000, ir.D1},
	} {
		t.Run(fmt.Sprint(c.name, c.pairs, "/", c.metric), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(c.pairs), 6))
			s := store(t, random, c.draw, c.pairs, c.metric)
			t.Log(s.Notes)
			for j, key := range s.keys {
				require.True(t, s.recalls(toward(key, s.keys[(j+1)%c.pairs], c.metric, s.Radii[j]), j), "toward another key")
				require.Equal(t, c.metric == ir.D1, s.recalls(saltAndPepper(random, key), j), "salt and pepper")
			}
			far := numbers(paint(50, 50, func(x, y float64) float64 { return 255 * math.Round(1-s.keys[0][int(50*y+x)]/255) }))
			assert.True(t, s.recalls(toward(s.keys[0], far, c.metric, s.Radii[0]), 0), "on the radius")
			if len(s.Net.Neurons[0].Blocks) == 1 {
				assert.False(t, s.recalls(toward(s.keys[0], far, c.metric, s.Radii[0]+1), 0), "just beyond it")
			}

			for i := range 64 {
				flat := paint(50, 50, func(_, _ float64) float64 { return float64(i) * 255 / 63 })
				for _, unrelated := range []*image.Gray{flat, static(random, 50, 50), c.draw(random, 50, 50)} {
					_, ok := s.net.Recall(numbers(unrelated))
					require.False(t, ok, "an unrelated picture was recalled")
				}
			}
		})
	}
}

func TestNoPictureFiresTwoNeurons(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := store(t, random, haze, 4, ir.D1)
	scores := make([]float64, len(s.keys))
	for cut := 0; cut <= 2500; cut += 25 {
		spliced := slices.Concat(s.keys[0][:cut], s.keys[1][cut:])
		for _, x := range [][]float64{spliced, saltAndPepper(random, spliced)} {
			s.net.Scores(x, scores)
			slices.Sort(scores)
			require.Negative(t, scores[len(scores)-2])
		}
	}
}

func TestRandomBitsSurviveOneFlipInFive(t *testing.T) {
	bits := func(random *rand.Rand, width, height int) *image.Gray {
		return paint(width, height, func(_, _ float64) float64 { return 255 * float64(random.IntN(2)) })
	}
	s := store(t, rand.New(rand.NewPCG(1, 2)), bits, 3, ir.D1)
	assert.Greater(t, s.Radius, 255*2500/5.0)
}

func TestCrowdedKeysAreSaidToBeFragile(t *testing.T) {
	s := store(t, rand.New(rand.NewPCG(1, 2)), haze, 70, ir.D1)
	assert.Contains(t, s.Notes, `20% salt-and-pepper noise may give "unknown" for 70 of the keys`)
	assert.Equal(t, 70, s.Net.Size().Synapses)
}

func TestABlankPageIsNotAFaintDrawing(t *testing.T) {
	line := paint(50, 50, func(x, _ float64) float64 { return 255 * math.Abs(x-20) })
	keys, err := memory.FromImages(map[string]image.Image{"unknown": line})
	require.NoError(t, err)
	result, err := memory.Store(keys, nil, memory.Options{})
	require.NoError(t, err)
	class, _ := result.Net.Evaluate(slices.Repeat([]float64{255}, 2500))
	assert.Equal(t, "unknown_", result.Net.Classes()[class])
}

func TestPicturesComeBackWithAllTheirChannels(t *testing.T) {
	for channels, c := range map[int]color.NRGBA{1: {9, 9, 9, 255}, 2: {9, 9, 9, 100}, 3: {9, 80, 200, 255}, 4: {9, 80, 200, 100}} {
		picture := image.NewNRGBA(image.Rect(3, 3, 5, 4))
		picture.Set(3, 3, color.White)
		picture.Set(4, 3, c)
		path := filepath.Join(t.TempDir(), "a.PNG")
		file, err := os.Create(path)
		require.NoError(t, err)
		require.NoError(t, png.Encode(file, picture))
		require.NoError(t, file.Close())

		files, err := memory.ImageFiles(filepath.Dir(path))
		require.NoError(t, err)
		keys, err := memory.LoadImages(files)
		require.NoError(t, err)
		result, err := memory.Store(keys, nil, memory.Options{})
		require.NoError(t, err)
		shape := result.Net.Memory.ValueImage
		assert.Equal(t, ir.Image{Width: 2, Height: 1, Channels: channels}, *shape)
		assert.Equal(t, c, color.NRGBAModel.Convert(memory.Picture(result.Net.Neurons[0].Recall, shape).At(1, 0)))
	}
}

func table(text string) (*memory.Patterns, error) {
	rows, _, err := dataset.Read("f", strings.NewReader(text), dataset.Options{Unlabelled: true})
	if err != nil {
		return nil, err
	}
	return memory.FromTable(rows)
}

func TestRefusals(t *testing.T) {
	must := func(p *memory.Patterns, err error) *memory.Patterns {
		require.NoError(t, err)
		return p
	}
	store := func(keys, values *memory.Patterns) error {
		_, err := memory.Store(keys, values, memory.Options{})
		return err
	}
	small, deep := image.NewGray(image.Rect(0, 0, 2, 2)), image.NewGray16(image.Rect(0, 0, 2, 2))
	deep.Pix[1] = 1
	a, b := must(memory.FromImages(map[string]image.Image{"a": small})), must(memory.FromImages(map[string]image.Image{"b": small}))

	assert.ErrorContains(t, store(a, b), `the key "a" has no value`)
	assert.ErrorContains(t, store(a, must(memory.FromImages(map[string]image.Image{"a": deep}))), "16 bits")
	assert.ErrorContains(t, store(must(table("1,2\n3,4\n")), must(table("5\n"))), "there are 2 and 1")
	assert.ErrorContains(t, store(must(table("1,2\n3,4\n1,2\n")), must(table("5\n6\n8\n"))), `"row1" and "row3" are the same`)
	_, err := table("a,b\n1,2\n3,\n")
	assert.ErrorContains(t, err, `row 2 has a missing value in column "b"`)
	_, err = memory.FromImages(map[string]image.Image{"a": small, "b": image.NewGray(image.Rect(0, 0, 3, 2))})
	assert.ErrorContains(t, err, `"b" is 3×2, but "a" is 2×2`)
}

func BenchmarkRecall(b *testing.B) {
	for name, metric := range map[string]ir.Norm{"d1": ir.D1, "dinf": ir.DInf} {
		for _, pairs := range []int{3, 1000} {
			b.Run(fmt.Sprint(name, "/", pairs), func(b *testing.B) {
				s := store(b, rand.New(rand.NewPCG(1, 2)), static, pairs, metric)
				for i := 0; b.Loop(); i++ {
					s.net.Recall(s.keys[i%pairs])
				}
			})
		}
	}
}

func ExampleStore() {
	read := func(text string) *memory.Patterns {
		rows, _, _ := dataset.Read("table", strings.NewReader(text), dataset.Options{Unlabelled: true})
		patterns, _ := memory.FromTable(rows)
		return patterns
	}
	result, _ := memory.Store(read("0,0,10\n10,10,0\n"), read("1,2\n3,4\n"), memory.Options{})
	net, _ := runtime.New(result.Net)
	fmt.Println("radius", result.Radius)
	fmt.Println(net.Recall([]float64{9, 12, 1}))
	fmt.Println(net.Recall([]float64{0, 10, 0}))
	// Output:
	// radius 7.5
	// [3 4] true
	// [] false
}

func TestRadiiOfManyKeysStopShortOfTheNearest(t *testing.T) {
	table := &dataset.Table{Inputs: []ir.Input{{Name: "x"}}}
	for k := range 1200 {
		place := float64(k * 7 % 1200) // so that neighbours are stored far apart
		table.Values = append(table.Values, place*place)
	}
	keys, err := memory.FromTable(table)
	require.NoError(t, err)
	result, err := memory.Store(keys, nil, memory.Options{})
	require.NoError(t, err)
	for k, radius := range result.Radii {
		require.InEpsilon(t, 0.4999*max(1, 2*float64(k*7%1200)-1), radius, 1e-3)
	}
}

// So many keys are first compared by their bytes, to which one far key leaves little to tell.
func TestRadiiOfThousandsOfKeysAreHalfTheDistanceToTheNearest(t *testing.T) {
	const count, length = 2600, 4
	for _, farthest := range []float64{1, 40, 1e6} {
		random, table := rand.New(rand.NewPCG(1, 1)), &dataset.Table{Inputs: []ir.Input{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d"}}}
		for range count * length {
			table.Values = append(table.Values, random.Float64())
		}
		table.Values[0] = farthest
		keys, err := memory.FromTable(table)
		require.NoError(t, err)
		result, err := memory.Store(keys, nil, memory.Options{})
		require.NoError(t, err)
		for j, radius := range result.Radii[1:] {
			nearest := math.Inf(1)
			for k := range count {
				if k != j+1 {
					nearest = min(nearest, floats.Distance(table.Row(j+1), table.Row(k), 1))
				}
			}
			require.InEpsilon(t, 0.4999*nearest, radius, 1e-3)
		}
	}
}

func TestAHugeTableIsRefusedBeforeItsEnd(t *testing.T) {
	text := "a,b\n" + strings.Repeat("1,2\n", 5*ir.MaxNeurons) + "a row of the wrong length\n"
	_, _, err := dataset.Read("keys.csv", strings.NewReader(text), dataset.Options{Unlabelled: true, Admit: memory.Admit})
	require.ErrorContains(t, err, "keys.csv: the table is too large: a memory has at most 65536 patterns")
}
