package compat

import (
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// SameAnswer returns a function that compares a class of a with one of b, by name and by the pattern
// that it recalls. Either may be [ir.Invalid].
func SameAnswer(a, b *ir.Net) func(ofA, ofB int) bool {
	classesA, classesB := a.Classes(), b.Classes()
	return func(ofA, ofB int) bool {
		if ofA == ir.Invalid || ofB == ir.Invalid {
			return ofA == ofB
		}
		return classesA[ofA] == classesB[ofB] && slices.Equal(recall(a, ofA), recall(b, ofB))
	}
}

func recall(net *ir.Net, class int) []float64 {
	if class < len(net.Neurons) {
		return net.Neurons[class].Recall
	}
	return nil
}
