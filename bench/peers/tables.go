package main

import (
	"cmp"
	"fmt"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

type column = lab.Column[*contest]

func heading(name string) string {
	return cmp.Or(map[string]string{byLightGBM: "m2cgen LightGBM", byTree: "m2cgen tree"}[name], name)
}

// each makes a column of one figure for each of the named classifiers.
func each(figure func(c *contest, name string) float64, unit string, names ...string) []column {
	var columns []column
	for _, name := range names {
		columns = append(columns, column{Heading: heading(name) + unit, Value: func(c *contest) float64 { return figure(c, name) }})
	}
	return columns
}

func speedup(fast, slow string) column {
	return column{
		Heading: fmt.Sprintf("%s vs %s", heading(fast), heading(slow)),
		Value:   func(c *contest) float64 { return c.results.Speedup(fast, slow) },
	}
}

func printTables(contests []*contest) {
	lab.PrintTable("Accuracy on held-out rows, in percent:", contests, lab.Arithmetic,
		each((*contest).accuracy, "", lab.Classify, byLeaves, byLightGBM, byTree)...)
	lab.PrintTable("Nanoseconds a row:", contests, lab.Geometric,
		each((*contest).nanoseconds, "", lab.Classify, lab.Batch, lab.AVX2, lab.Purego, lab.Runtime, lab.RuntimeBatch, byLeaves, byLightGBM, byTree)...)
	lab.PrintTable("Times as fast:", contests, lab.Geometric,
		speedup(lab.Classify, byLeaves), speedup(lab.AVX2, byLeaves), speedup(lab.Classify, byLightGBM), speedup(lab.Classify, byTree),
		speedup(lab.Batch, lab.Classify), speedup(lab.Classify, lab.Runtime), speedup(lab.Purego, byLightGBM))
	lab.PrintTable("Generated source:", contests, lab.Geometric, append(
		each((*contest).kilobytes, ", kB", lab.Classify, byLightGBM, byTree),
		column{Heading: "times smaller than LightGBM", Value: func(c *contest) float64 { return c.kilobytes(byLightGBM) / c.kilobytes(lab.Classify) }},
		column{Heading: "dendrites", Value: func(c *contest) float64 { return float64(c.net.Size().Dendrites) }})...)
	lab.PrintTable("Processor seconds to build that source:", contests, lab.Geometric,
		each((*contest).buildSeconds, "", lab.Classify, byLightGBM, byTree)...)
}

func (c *contest) accuracy(name string) float64 {
	classes := c.set.HeldOut.Classes
	if name == lab.Classify {
		classes = c.net.Classes()
	}
	if result, ok := c.results[name]; ok {
		return 100 * c.set.Accuracy(result.Checked, classes)
	}
	return 0
}

func (c *contest) nanoseconds(name string) float64  { return c.results[name].Nanoseconds }
func (c *contest) kilobytes(name string) float64    { return float64(c.programs[name].SourceBytes) / 1000 }
func (c *contest) buildSeconds(name string) float64 { return c.programs[name].BuildSeconds }
