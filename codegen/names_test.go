package codegen_test

import (
	"regexp"
	"testing"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/stretchr/testify/assert"
)

func TestNamesOutlastWhatRetrainingAppends(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^\t(\w+) +(\w+)(?: += (-?\d+))? +//`)
	names := func(text string) (all [][]string) {
		for _, match := range declaration.FindAllStringSubmatch(generate(t, parse(t, text), codegen.Options{Minimal: true})["lsnnc.go"], -1) {
			all = append(all, match[1:])
		}
		return all
	}
	before := names(`input home in (own, rent), "home type" in (flat, house), "class b" in (x), "a-b"
		neuron "a-b" sum { base 0 }`)
	after := names(`input home in (own, rent, type, "type flat", "type other", Own), "home type" in (flat, house, hut), "class b" in (x), "a-b", a_b, Home in (own)
		neuron "a-b" sum { base 0 }; neuron a_b sum { base 0 }; neuron b sum { base 0 }`)
	assert.Len(t, before, 16)
	assert.Subset(t, after, before)
}
