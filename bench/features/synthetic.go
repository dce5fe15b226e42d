package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

// A generator writes a seeded file that nothing was tuned to.
type generator func(w io.Writer, random *rand.Rand)

func (g generator) save(path string) error {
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

// boxNet is a net of many short lines, as the published methods write.
func boxNet(dendrites, inputs int) generator {
	return unionNet(dendrites, inputs, "", func(w io.Writer, random *rand.Rand) {
		for i := range inputs {
			lo := random.IntN(100_000)
			fmt.Fprintf(w, "    x%d in [%g, %g]\n", i, float64(lo)/1000, float64(lo+random.IntN(40_000))/1000)
		}
	})
}

// byteNet is a net of long lists of numbers, as the default method writes.
func byteNet(dendrites, inputs int) generator {
	z := fmt.Sprintf("let z = bytes(%s)\n", joined(inputs, func(i int) string { return fmt.Sprintf("2.5*x%d + 3", i) }))
	return unionNet(dendrites, inputs, z, func(w io.Writer, random *rand.Rand) {
		fmt.Fprintf(w, "    d1(z, (%s)) <= %d\n", joined(inputs, func(int) string {
			lo := random.IntN(200)
			return fmt.Sprintf("[%d, %d]", lo, lo+1+random.IntN(50))
		}), random.IntN(200))
	})
}

func unionNet(dendrites, inputs int, lets string, synapses generator) generator {
	const neurons = 10
	return func(w io.Writer, random *rand.Rand) {
		fmt.Fprintf(w, "lnn 1\ninput %s\n%s", joined(inputs, func(i int) string { return fmt.Sprint("x", i) }), lets)
		for j := range neurons {
			fmt.Fprintf(w, "neuron c%d any {\n", j)
			for range dendrites / neurons {
				fmt.Fprintln(w, "  dendrite {")
				synapses(w, random)
				fmt.Fprintln(w, "  }")
			}
			fmt.Fprintln(w, "}")
		}
	}
}

func joined(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}
