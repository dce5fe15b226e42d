package evaluate

import (
	"fmt"
	"strconv"
	"strings"
)

// A Report says how a net did on labelled rows. Shares run from 0 to 1.
type Report struct {
	Rows       int `json:"rows"` // those with a label
	Correct    int `json:"correct"`
	Invalid    int `json:"invalid"` // rows that got no answer, and count as wrong
	Unlabelled int `json:"unlabelled"`

	Accuracy         float64  `json:"accuracy"`
	BalancedAccuracy float64  `json:"balanced_accuracy"`  // the mean recall of the classes with rows
	LogLoss          *float64 `json:"log_loss,omitempty"` // in nats; nil without probabilities

	Classes        []Class  `json:"classes"`
	NeverPredicted []string `json:"never_predicted"` // classes that have rows, yet were never the answer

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
}

// Report sums up the rows that have been added.
func (c *Confusion) Report() *Report {
	r := &Report{
		Unlabelled: c.unlabelled, Classes: make([]Class, len(c.names)),
		NeverPredicted: []string{}, Confusion: map[string]map[string]int{}, Notes: []string{},
	}
	for i, name := range c.names {
		r.Classes[i].Name = name
	}
	for at, count := range c.counts {
		r.add(at, count)
	}
	withRows := 0
	for i := range r.Classes {
		class := &r.Classes[i]
		class.Precision, class.Recall = share(class.Correct, class.Predicted), share(class.Correct, class.Rows)
		if class.Rows == 0 {
			continue
		}
		withRows++
		r.BalancedAccuracy += *class.Recall
		if class.Predicted == 0 && i < c.known {
			r.NeverPredicted = append(r.NeverPredicted, class.Name)
		}
	}
	if r.Rows > 0 {
		r.Accuracy = *share(r.Correct, r.Rows)
		r.BalancedAccuracy /= float64(withRows)
	}
	if c.lossRows > 0 {
		r.LogLoss = new(c.loss / float64(c.lossRows))
	}
	c.annotate(r)
	return r
}

func (r *Report) add(at cell, count int) {
	label := &r.Classes[at.label]
	r.Rows += count
	label.Rows += count
	if at.answer == none {
		r.Invalid += count
		label.Invalid += count
		return
	}
	answer := &r.Classes[at.answer]
	answer.Predicted += count
	if label == answer {
		r.Correct += count
		label.Correct += count
	}
	if r.Confusion[label.Name] == nil {
		r.Confusion[label.Name] = map[string]int{}
	}
	r.Confusion[label.Name][answer.Name] = count
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

func (c *Confusion) annotate(r *Report) {
	note := func(applies bool, format string, args ...any) {
		if applies {
			r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
		}
	}
	note(r.Invalid > 0, "Invalid, and counted as wrong: %s.", rows(r.Invalid))
	note(r.Unlabelled > 0, "Without a label, and not counted: %s.", rows(r.Unlabelled))
	note(len(r.NeverPredicted) > 0, "Never predicted: %s.", list(r.NeverPredicted))
	foreign, rejected := 0, 0
	for label := c.known; label < len(c.names); label++ {
		foreign += r.Classes[label].Rows
		rejected += c.counts[cell{int32(label), c.rejects}]
	}
	note(foreign > 0, "With a label that the net lacks (%s), and counted as wrong: %s.", list(c.names[c.known:]), rows(foreign))
	if c.rejects != none {
		note(foreign > 0, "Of those, answered %q: %s.", c.names[c.rejects], rows(rejected))
	}
	if c.rest != none {
		note(c.takenAsRest > 0, "With a label that the net lacks, and taken as %q: %s.", c.names[c.rest], rows(c.takenAsRest))
	}
	note(r.LogLoss != nil && c.lossRows < r.Rows, "The log-loss is over the %s with a probability for the label.", rows(c.lossRows))
}

func rows(n int) string {
	if n == 1 {
		return "1 row"
	}
	return strconv.Itoa(n) + " rows"
}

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
