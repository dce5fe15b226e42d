package reason

import (
	"math"

	"github.com/lsnnc/lsnnc/internal/kernel"
)

// MaxReasons is how many are given on each side: as many as a notice of adverse action usually lists.
const MaxReasons = 4

// maxTried is how many of the weightiest inputs are tried at their typical values.
const maxTried = 32

// A Phrasebook holds each reason that a net can give.
type Phrasebook struct {
	Phrases      int
	Texts, Names Texts
	Sums         bool    // whether dendrites have phrases, so that a Tally needs the summands
	OfOrigin     []int32 // the phrase of each rule and each dendrite that adds a weight; else -1

	// An input's phrases start at OfInput, or it has none and -1: that it is missing, and then that
	// it is below or above Typical, or each of its categories.
	OfInput []int32
	Typical []float64
}

// A Tally weighs the phrases for one answer.
type Tally struct {
	book    *Phrasebook
	net     *kernel.Net
	found   kernel.Explanation
	weights []float64
	Slots   []float64 // for the caller to use until Finish
}

// TallyScratch is the number of floats that a Tally needs.
func (b *Phrasebook) TallyScratch(net *kernel.Net) int {
	return b.Phrases + net.Slots + net.Inputs + net.Neurons
}

// Start begins the tally for what Explain found.
func (b *Phrasebook) Start(net *kernel.Net, found kernel.Explanation, scratch []float64) Tally {
	clear(scratch[:b.Phrases])
	return Tally{b, net, found, scratch[:b.Phrases], scratch[b.Phrases:]}
}

// Add takes a summand. Dendrites with the same words, in the answer and the runner-up, are one reason.
func (t *Tally) Add(origin, neuron int, points float64) {
	switch phrase := t.book.OfOrigin[origin]; {
	case phrase < 0:
	case neuron == t.found.Class:
		t.weights[phrase] += points
	case neuron == t.found.RunnerUp:
		t.weights[phrase] -= points
	}
}

// Finish writes the weightiest reasons on each side to empty lists. A rule that decides is the only
// one. A side for which no dendrite speaks takes the inputs whose typical value would move the lead.
func (t *Tally) Finish(model kernel.Model, x []float64, infos []kernel.InputInfo, influences []kernel.Influence, pro, contra *[MaxReasons]Reason) {
	if t.found.Class < 0 {
		return
	}
	if origin := t.found.Origin; origin >= 0 && origin < len(t.net.Rules) {
		pro[0] = t.book.reason(int(t.book.OfOrigin[origin]), t.found.Margin)
		return
	}
	for phrase, weight := range t.weights {
		t.book.offer(pro, phrase, weight)
		t.book.offer(contra, phrase, -weight)
	}
	needsPro, needsContra := pro[0].Weight == 0, contra[0].Weight == 0
	if !needsPro && !needsContra {
		return
	}
	n := t.net
	row, scores, slots := t.Slots[:n.Inputs], t.Slots[n.Inputs:][:n.Neurons], t.Slots[n.Inputs+n.Neurons:]
	copy(row, x)
	lead := func() float64 {
		model.Scores(row, slots, scores)
		return t.scoreOf(t.found.Class, scores) - t.scoreOf(t.found.RunnerUp, scores)
	}
	actual := lead()
	for _, influence := range influences[:min(len(influences), maxTried)] {
		i := influence.Input
		if t.book.OfInput[i] < 0 {
			continue
		}
		row[i] = t.book.Typical[i]
		weight, phrase := actual-lead(), t.book.phraseOf(i, infos[i].Categories, x[i], influence.Value)
		row[i] = x[i]
		if needsPro {
			t.book.offer(pro, phrase, weight)
		}
		if needsContra {
			t.book.offer(contra, phrase, -weight)
		}
	}
}

// scoreOf counts the otherwise class as scoring at least 0.
func (t *Tally) scoreOf(class int, scores []float64) float64 {
	switch {
	case class < 0 || class >= len(scores):
		return 0
	case t.net.Otherwise && class == t.net.OtherwiseClass:
		return max(0, scores[class])
	}
	return scores[class]
}

// phraseOf words an input that was given as v, and that the net read as value.
func (b *Phrasebook) phraseOf(input, categories int, v, value float64) int {
	first := int(b.OfInput[input])
	switch {
	case v != value:
		return first
	case categories > 0 && v >= 1 && v <= float64(categories) && v == math.Trunc(v):
		return first + 1 + int(v)
	case categories > 0 || v < b.Typical[input]:
		return first + 1
	}
	return first + 2
}

func (b *Phrasebook) reason(phrase int, weight float64) Reason {
	return Reason{b.Texts.At(phrase), b.Names.At(phrase), weight}
}

// offer puts a phrase in its place in the list, if it weighs more than the last there.
func (b *Phrasebook) offer(list *[MaxReasons]Reason, phrase int, weight float64) {
	i := MaxReasons - 1
	if !(weight > list[i].Weight) {
		return
	}
	for ; i > 0 && list[i-1].Weight < weight; i-- {
		list[i] = list[i-1]
	}
	list[i] = b.reason(phrase, min(weight, math.MaxFloat64))
}
