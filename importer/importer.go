// Package importer turns the classifiers of LightGBM and XGBoost into nets.
//
// Every node of a decision tree is a box, so a forest is a net whose neurons sum their dendrites.
// Each row takes the path that it takes in the library. Only the values of the leaves are rounded,
// and so finely that every probability stays within [Tolerance] of the library's.
package importer

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
)

// Tolerance is how far a probability may lie from the library's.
const Tolerance = 1e-5

// Stated limits, which bound the time and memory that any file can take.
const (
	MaxFileSize = 256 << 20
	maxTrees    = 1 << 18
	maxSplits   = 1 << 20
	maxNumbers  = 24 << 20 // in XGBoost's JSON, which has about 20 for a split
	maxSize     = 1 << 26  // of the dendrites together, in listed categories; a test counts as testSize
	testSize    = 8
)

// Options supply what a model's file does not hold.
type Options struct {
	Classes []string // in place of 0, 1, …
	Inputs  []string // in place of the model's own names

	// Sentinels are the numbers that meant a gap to the library, as XGBoost's missing=-999.
	Sentinels []float64

	// Categories has the columns of pandas' dtype category by name, where the model leaves them open.
	// Any other categorical input takes the numbers that the library was given.
	Categories map[string]Categories
}

// A Result is an imported net, and what it was made from.
type Result struct {
	Net     *ir.Net
	Library string // "LightGBM" or "XGBoost"
	Trees   int
	Notes   []string // sentences on what the net's user must know
}

// Import reads LightGBM's text format, or XGBoost's JSON or UBJSON, whichever the model is in.
func Import(model []byte, options Options) (*Result, error) {
	if len(model) > MaxFileSize {
		return nil, fmt.Errorf("the model is over the limit of %d MiB", MaxFileSize>>20)
	}
	f, err := read(bytes.TrimPrefix(model, []byte("\ufeff")), options)
	if err != nil {
		return nil, err
	}
	classes, err := f.classNames(options.Classes)
	if err != nil {
		return nil, err
	}
	net, err := f.net(classes)
	if err != nil {
		return nil, err
	}
	return &Result{Net: net, Library: f.library, Trees: len(f.trees), Notes: f.notes}, nil
}

func read(model []byte, options Options) (*forest, error) {
	starts := func(prefix string) bool { return bytes.HasPrefix(model, []byte(prefix)) }
	switch {
	case starts("tree\n"), starts("tree\r\n"):
		return readLightGBM(string(model), options)
	case starts("{L"):
		text, err := ubjsonToJSON(model)
		if err != nil {
			return nil, err
		}
		return readXGBoost(text, options)
	case bytes.HasPrefix(bytes.TrimSpace(model), []byte("{")):
		return readXGBoost(strictJSON(model), options)
	case starts("\x80"):
		return nil, errors.New("this is a Python pickle; " + howToSave)
	}
	return nil, errors.New("this is not LightGBM's text format, nor XGBoost's JSON or UBJSON; " + howToSave)
}

const howToSave = `save the model with booster_.save_model("model.txt") in LightGBM, or save_model("model.json") in XGBoost`

func damaged(format string, args ...any) error {
	return fmt.Errorf("the model is damaged: "+format, args...)
}

func tooLarge(what string, limit int) error {
	return fmt.Errorf("the model has more than the limit of %d %s", limit, what)
}

// unsupported refuses an objective whose results are no logistic or softmax probabilities.
func unsupported(objective, kind string) error {
	return fmt.Errorf("cannot import %s (the objective %.40q): a net is a classifier with logistic or softmax probabilities", kind, objective)
}

func (f *forest) classNames(given []string) ([]string, error) {
	count := max(2, len(f.intercepts))
	if given == nil {
		return numbered("", count), nil
	}
	if len(given) != count {
		return nil, fmt.Errorf("the model has %d classes, so it takes %[1]d names for them and not %d", count, len(given))
	}
	return given, nil
}

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i)
	}
	return names
}
