package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

// The nets of this file read the tables of blobs, whose values lie around 50.

func opening(inputs int) string {
	return "lnn 1\ninput " + joined(inputs, func(i int) string { return fmt.Sprint("x", i) }) + "\n"
}

func threshold(random *rand.Rand) string { return fmt.Sprintf("%.2f", 50+14*random.NormFloat64()) }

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
		fmt.Fprint(w, opening(inputs), lets)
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

// scorecard is a summing net with three dendrites for each input.
func scorecard(inputs int) generator {
	return func(w io.Writer, random *rand.Rand) {
		fmt.Fprint(w, opening(inputs), "probabilities { scale 0.001 }\nneuron c0 sum { base 0 }\nneuron c1 sum {\n")
		for k := range 3 * inputs {
			weight, tests := random.IntN(100), fmt.Sprintf("x%d >= %s; x%d <= %s", k/3, threshold(random), random.IntN(inputs), threshold(random))
			fmt.Fprintf(w, "  dendrite adds %d { %s }\n", weight*(1-k%2*2), tests)
		}
		fmt.Fprintln(w, "}")
	}
}

// wideSums is a net of boxes over 16 sums, each of all the inputs.
func wideSums(inputs int) generator {
	const sums = 16
	return func(w io.Writer, random *rand.Rand) {
		fmt.Fprint(w, opening(inputs))
		for k := range sums {
			fmt.Fprintf(w, "let u%d = 0*x0", k)
			for i := 1; i+1 < inputs; i += 2 {
				fmt.Fprintf(w, " + %.4[1]f*x%d - %.4[1]f*x%[3]d", random.Float64()/10, i, i+1)
			}
			fmt.Fprintln(w)
		}
		for j := range 2 {
			fmt.Fprintf(w, "neuron c%d any {\n", j)
			for range 20 {
				fmt.Fprintf(w, "  dendrite { %s }\n", strings.ReplaceAll(joined(sums, func(k int) string {
					return fmt.Sprintf("u%d %s %.2f", k, []string{"<=", ">="}[random.IntN(2)], 10*random.NormFloat64())
				}), ",", ";"))
			}
			fmt.Fprintln(w, "}")
		}
	}
}

// ruleNet has narrow rules, so that most rows pass them all.
func ruleNet(rules, inputs int) generator {
	return func(w io.Writer, random *rand.Rand) {
		fmt.Fprint(w, opening(inputs))
		for k := range rules {
			i, lo := random.IntN(inputs), 50+14*random.NormFloat64()
			fmt.Fprintf(w, "rule c%d r%d { x%d in [%.3f, %.3f]; x%d >= %s }\n", k%2, k, i, lo, lo+0.01, (i+1)%inputs, threshold(random))
		}
		fmt.Fprintln(w, "neuron c0 { dendrite { x0 <= 50 } }\nneuron c1 { dendrite { x0 >= 50 } }")
	}
}

// forest is a LightGBM model of two classes, with 32 leaves in each tree.
func forest(trees, inputs int) generator {
	const splits = 31
	return func(w io.Writer, random *rand.Rand) {
		list := func(key string, n int, item func(i int) string) {
			fmt.Fprintf(w, "%s=%s\n", key, strings.ReplaceAll(joined(n, item), ",", ""))
		}
		child := func(side int) func(int) string {
			return func(i int) string {
				if i = 2*i + side; i >= splits {
					i = ^(i - splits)
				}
				return fmt.Sprint(i)
			}
		}
		fmt.Fprintf(w, "tree\nversion=v4\nnum_class=1\nnum_tree_per_iteration=1\nmax_feature_idx=%d\nobjective=binary sigmoid:1\n", inputs-1)
		list("feature_names", inputs, func(i int) string { return fmt.Sprint("x", i) })
		list("feature_infos", inputs, func(int) string { return "[0:100]" })
		for t := range trees {
			fmt.Fprintf(w, "\nTree=%d\nnum_leaves=%d\nnum_cat=0\n", t, splits+1)
			list("split_feature", splits, func(int) string { return fmt.Sprint(random.IntN(inputs)) })
			list("threshold", splits, func(int) string { return fmt.Sprintf("%.0f.5", 50+14*random.NormFloat64()) })
			list("decision_type", splits, func(int) string { return "2" })
			list("left_child", splits, child(1))
			list("right_child", splits, child(2))
			list("leaf_value", splits+1, func(int) string { return fmt.Sprint(random.NormFloat64() / 10) })
		}
		fmt.Fprintln(w, "\nend of trees\n\nparameters:\nend of parameters\n\npandas_categorical:null")
	}
}
