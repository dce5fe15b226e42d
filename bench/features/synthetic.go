package main

import (
	"bufio"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A generator writes a seeded file that nothing was tuned to.
type generator func(w io.Writer, random *rand.Rand)

func (g generator) save(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	g(w, rand.New(rand.NewPCG(1, 0)))
	return cmp.Or(w.Flush(), file.Close())
}

// blobs is a table in which each class is three overlapping Gaussian clusters. Tables that differ
// only in their rows have the same clusters.
func blobs(rows, inputs, classes int) generator {
	return func(w io.Writer, random *rand.Rand) {
		centres := make([]float64, 3*classes*inputs)
		for i := range centres {
			centres[i] = 50 + 10*random.NormFloat64()
		}
		for i := range inputs {
			fmt.Fprintf(w, "x%d,", i)
		}
		fmt.Fprintln(w, "class")
		var line []byte
		for range rows {
			cluster := random.IntN(3 * classes)
			line = line[:0]
			for _, centre := range centres[cluster*inputs:][:inputs] {
				line = append(strconv.AppendFloat(line, math.Round(1000*(centre+10*random.NormFloat64()))/1000, 'f', -1, 64), ',')
			}
			line = append(strconv.AppendInt(append(line, 'c'), int64(cluster%classes), 10), '\n')
			w.Write(line)
		}
	}
}

// patterns is a table of random pixels, with one pattern a row.
func patterns(rows, pixels int) generator {
	return func(w io.Writer, random *rand.Rand) {
		for range rows {
			fmt.Fprintln(w, joined(pixels, func(int) string { return strconv.Itoa(random.IntN(256)) }))
		}
	}
}

// categorical is a table whose class depends on a number, and on a column of so many categories.
func categorical(rows, categories int) generator {
	return func(w io.Writer, random *rand.Rand) {
		fmt.Fprintln(w, "x0,x1,class")
		for range rows {
			x, category := random.NormFloat64(), random.IntN(categories)
			fmt.Fprintf(w, "%.3f,k%d,c%d\n", x, category, bit(x+float64(category%5-2)+random.NormFloat64() > 0))
		}
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// pictures is a folder of grey ones, each of waves under some grain.
func pictures(count int) files {
	const side = 256
	folder := files{}
	for k := range count {
		folder[fmt.Sprintf("keys/%d.png", k)] = func(w io.Writer, _ *rand.Rand) {
			random, picture := rand.New(rand.NewPCG(uint64(k), 1)), image.NewGray(image.Rect(0, 0, side, side))
			across, down := random.NormFloat64()/10, random.NormFloat64()/10
			for i := range picture.Pix {
				picture.Pix[i] = uint8(110 + 100*math.Sin(across*float64(i%side)+down*float64(i/side)) + 30*random.Float64())
			}
			png.Encode(w, picture) // the caller's Flush reports an error
		}
	}
	return folder
}

func text(content string) generator {
	return func(w io.Writer, _ *rand.Rand) { io.WriteString(w, content) }
}

func joined(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}
