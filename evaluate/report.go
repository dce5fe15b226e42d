package evaluate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/plural"
)

// A Report says how a net did on labelled rows. Counts are of rows. Every other figure weighs the
// rows, if they have weights, and shares run from 0 to 1.
type Report struct {
	Rows       int `json:"rows"` // those with a label
	Correct    int `json:"correct"`
	Invalid    int `json:"invalid"` // rows that got no answer, and count as wrong
	Unlabelled int `json:"unlabelled"`

	Accuracy         float64  `json:"accuracy"`
	BalancedAccuracy float64  `json:"balanced_accuracy"`  // the mean recall of the classes with rows
	LogLoss          *float64 `json:"log_loss,omitempty"` // in nats; nil without probabilities

	// Ranking is that of the class Positive, if the net has neurons for at most two: the last of them.
	// With more, it is the mean over the classes that have rows.
	Ranking
	Positive *string `json:"positive,omitempty"`

	Classes        []Class  `json:"classes"`
	NeverPredicted []string `json:"never_predicted"` // classes that have rows, yet were never the answer
	Rules          []Rule   `json:"rules,omitempty"`

	// Confusion counts rows by true label and then by answer. It leaves out zeros and invalid rows.
	Confusion map[string]map[string]int `json:"confusion"`

	// Notes are sentences on what the figures hide.
	Notes []string `json:"notes"`
}

// A Class is one class's part of a [Report].
type Class struct {
	Name      string   `json:"name"`
	Rows      int      `json:"rows"`
	Predicted int      `json:"predicted"`
	Correct   int      `json:"correct"`
	Invalid   int      `json:"invalid"`
	Precision *float64 `json:"precision"` // nil if it was never predicted
	Recall    *float64 `json:"recall"`    // nil if it has no rows

	FalsePositiveRate *float64 `json:"false_positive_rate"` // nil if no other class has rows

	Ranking
	Calibration []Bin        `json:"calibration,omitempty"`
	Curve       []CurvePoint `json:"-"` // thinned to what a picture can show
}

// A Rule counts the labelled rows that a rule answered, and those that it answered rightly.
type Rule struct {
	Name    string `json:"name,omitempty"`
	Class   string `json:"class"`
	Hits    int    `json:"hits"`
	Correct int    `json:"correct"`
}

func (t *tally) report() *Report {
	r := &Report{
		Unlabelled: t.unlabelled, Classes: make([]Class, len(t.names)),
		NeverPredicted: []string{}, Confusion: map[string]map[string]int{}, Notes: []string{},
	}
	var total count
	var right float64
	var recalls mean
	cells := t.sumCells(r.Confusion)
	for _, sums := range cells {
		total.add(sums.labelled)
	}
	for i, sums := range cells {
		class := Class{
			Name: t.names[i], Rows: sums.labelled.rows, Predicted: sums.predicted.rows, Correct: sums.correct.rows, Invalid: sums.invalid.rows,
			Precision: figure(sums.correct.weight / sums.predicted.weight), Recall: figure(sums.correct.weight / sums.labelled.weight),
			FalsePositiveRate: figure((sums.predicted.weight - sums.correct.weight) / (total.weight - sums.labelled.weight)),
		}
		r.Classes[i] = class
		r.Correct, r.Invalid = r.Correct+class.Correct, r.Invalid+class.Invalid
		right += sums.correct.weight
		recalls.add(class.Recall)
		if class.Rows > 0 && class.Predicted == 0 && i < t.known {
			r.NeverPredicted = append(r.NeverPredicted, class.Name)
		}
	}
	if r.Rows = total.rows; r.Rows > 0 {
		r.Accuracy, r.BalancedAccuracy = right/total.weight, *recalls.value()
	}
	r.LogLoss = figure(t.loss / t.withLoss.weight)
	for _, rule := range t.rules {
		r.Rules = append(r.Rules, *rule)
	}
	t.rank(r)
	t.annotate(r)
	return r
}

type classSums struct{ labelled, predicted, correct, invalid count }

// sumCells also fills in the confusion matrix. It adds in one order, so that weights round alike.
func (t *tally) sumCells(confusion map[string]map[string]int) []classSums {
	sums := make([]classSums, len(t.names))
	for _, at := range slices.SortedFunc(maps.Keys(t.counts), func(a, b cell) int {
		return int(cmp.Or(a.label-b.label, a.answer-b.answer))
	}) {
		counted, label := *t.counts[at], t.names[at.label]
		sums[at.label].labelled.add(counted)
		if at.answer == none {
			sums[at.label].invalid.add(counted)
			continue
		}
		sums[at.answer].predicted.add(counted)
		if at.label == at.answer {
			sums[at.label].correct.add(counted)
		}
		if confusion[label] == nil {
			confusion[label] = map[string]int{}
		}
		confusion[label][t.names[at.answer]] = counted.rows
	}
	return sums
}

// figure is nil for a share of nothing.
func figure(value float64) *float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return &value
}

// A mean is over the figures that are not nil.
type mean struct{ sum, count float64 }

func (m *mean) add(figure *float64) {
	if figure != nil {
		m.sum, m.count = m.sum+*figure, m.count+1
	}
}

func (m *mean) value() *float64 { return figure(m.sum / m.count) }

func (t *tally) annotate(r *Report) {
	note := func(applies bool, format string, args ...any) {
		if applies {
			r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
		}
	}
	note(t.weighted, "The rows have weights, which enter every figure but the counts. Rows that weigh 0 are left out.")
	note(r.Invalid > 0, "Invalid, and counted as wrong: %s.", rows(r.Invalid))
	note(r.Unlabelled > 0, "Without a label, and not counted: %s.", rows(r.Unlabelled))
	note(len(r.NeverPredicted) > 0, "Never predicted: %s.", list(r.NeverPredicted))
	foreign, rejected := 0, 0
	for label := t.known; label < len(t.names); label++ {
		foreign += r.Classes[label].Rows
		if counted := t.counts[cell{int32(label), t.current.rejects}]; counted != nil {
			rejected += counted.rows
		}
	}
	note(foreign > 0, "With a label that the net lacks (%s), and counted as wrong: %s.", list(t.names[t.known:]), rows(foreign))
	if t.current.rejects != none {
		note(foreign > 0, "Of those, answered %q: %s.", t.names[t.current.rejects], rows(rejected))
	}
	if t.current.rest != none {
		note(t.takenAsRest > 0, "With a label that the net lacks, and taken as %q: %s.", t.names[t.current.rest], rows(t.takenAsRest))
	}
	note(r.LogLoss != nil && t.withLoss.rows < r.Rows, "The log-loss is over the %s with a probability for the label.", rows(t.withLoss.rows))
	note(slices.ContainsFunc(t.current.rankings, func(r *ranking) bool { return r.curve.Thinned }),
		"The rows have too many distinct scores to keep, so AUC and average precision are close estimates.")
}

func rows(n int) string { return plural.Count(n, "row") }

// list quotes the first few names.
func list(names []string) string {
	const most = 10
	var words []string
	for _, name := range names[:min(len(names), most)] {
		words = append(words, strconv.Quote(name))
	}
	if len(names) > most {
		words = append(words, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(words, ", ")
}
