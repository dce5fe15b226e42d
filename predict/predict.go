// Package predict streams a data file through a net, on every core and in bounded memory.
//
// [Write] gives the answers, and [Recall] the patterns of an associative memory. A row that can get
// no answer does not stop the others: it is marked, and its fault goes to a function of the
// caller's, in the file's order.
package predict

import (
	"errors"
	"io"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/runtime"
)

// Options say what [Write] gives beside each row's class. Each of the first three adds a number for
// every neuron, in declared order.
type Options struct {
	Scores        bool
	Probabilities bool
	Memberships   bool
	JSON          bool // one object a line, instead of CSV
}

// A readout is one kind of number that a net gives for each neuron.
type readout struct {
	column, key string // the start of its columns' names in CSV, and its name in JSON
	compute     func(x, out []float64)
}

// Check returns an error if the net cannot give what the options ask for.
func (o Options) Check(net *runtime.Net) error {
	const notFuzzy = "this net is not fuzzy, so it has no memberships; use %v, or train with %v"
	switch {
	case o.Probabilities && !net.HasProbabilities() && net.HasMemberships():
		return option.Errorf("this is a fuzzy net, which has memberships rather than probabilities; use %v", option.Name("Memberships"))
	case o.Probabilities && !net.HasProbabilities():
		return option.Errorf("this net has no probabilities; use %v, or train with the default method", option.Name("Scores"))
	case o.Memberships && !net.HasMemberships() && net.HasProbabilities():
		return option.Errorf(notFuzzy, option.Name("Probabilities"), option.Set("Method", "fuzzy"))
	case o.Memberships && !net.HasMemberships():
		return option.Errorf(notFuzzy, option.Name("Scores"), option.Set("Method", "fuzzy"))
	}
	return nil
}

func (o Options) readouts(net *runtime.Net) (readouts []readout) {
	if o.Scores {
		readouts = append(readouts, readout{"score_", "scores", net.Scores})
	}
	if o.Probabilities {
		readouts = append(readouts, readout{"probability_", "probabilities", net.Probabilities})
	}
	if o.Memberships {
		readouts = append(readouts, readout{"membership_", "memberships", net.Memberships})
	}
	return readouts
}

// Write writes one line for each row, in order: CSV under a header, or JSON. Each starts with the
// columns that the reader copies. It must have been opened for the same net. onFault may be nil.
func Write(w io.Writer, net *runtime.Net, rows *dataset.Reader, options Options, onFault func(*dataset.Error)) error {
	if err := options.Check(net); err != nil {
		return err
	}
	if options.JSON {
		return stream(w, net, rows, newJSONFormat(net, options.readouts(net), rows.Copied()), onFault)
	}
	return stream(w, net, rows, newCSVFormat(net, options.readouts(net), rows.Copied()), onFault)
}

// Recall writes, as CSV under a header, the pattern that a memory recalls for each row. The cells
// for a key that it does not know all say "unknown".
func Recall(w io.Writer, net *runtime.Net, rows *dataset.Reader, onFault func(*dataset.Error)) error {
	if net.Definition().Memory == nil {
		return errors.New("this net is not a memory")
	}
	return stream(w, net, rows, recallFormat{net.Definition()}, onFault)
}
