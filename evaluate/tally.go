package evaluate

import (
	"math"

	"github.com/lsnnc/lsnnc/internal/metrics"
	"github.com/lsnnc/lsnnc/ir"
)

const (
	// A wrong label column can hold a new word in every row. Past this many, they share one name.
	maxForeignLabels = 1000
	furtherLabels    = "(further labels)"

	// maxCurvePoints bounds the memory of all classes' curves together.
	maxCurvePoints = 1 << 21
)

// A tally counts answers by true label. They may come from several nets, whose classes it matches
// by name.
type tally struct {
	names     []string         // the classes that can be answered, then the labels that cannot
	index     map[string]int32 // into names
	known     int              // how many of names can be answered
	counts    map[cell]*count
	rankings  map[int32]*ranking // for each class that has a neuron
	rules     []*Rule
	ruleIndex map[ruleKey]*Rule

	current current

	unlabelled, takenAsRest int
	weighted                bool
	loss                    float64
	withLoss                count
}

// current places the parts of the net whose answers are being added.
type current struct {
	answers       []int32 // in names
	rankings      []*ranking
	rules         []*Rule
	probabilities bool
	rest          int32 // for a net of one class against all others, its otherwise class; else none
	rejects       int32 // for any other net, its otherwise class; else none
}

// none is the place in names of no class, and so also of an invalid row's answer.
const none = ir.Invalid

type cell struct{ label, answer int32 }

// A ruleKey knows a rule in several nets: by its name, or its place among those without one.
type ruleKey struct {
	name  string
	place int
}

type count struct {
	rows   int
	weight float64
}

func (c *count) add(other count) { c.rows, c.weight = c.rows+other.rows, c.weight+other.weight }

// A ranking is how one neuron's support tells its class from the rest.
type ranking struct {
	curve       metrics.Accumulator
	calibration metrics.Calibration
}

// newTally lists these classes first, whether or not a net has them.
func newTally(classes []string) *tally {
	t := &tally{index: map[string]int32{}, counts: map[cell]*count{}, rankings: map[int32]*ranking{}, ruleIndex: map[ruleKey]*Rule{}}
	for _, class := range classes {
		t.place(class)
	}
	return t
}

// switchTo makes further answers those of net.
func (t *tally) switchTo(net *ir.Net) {
	c := current{probabilities: net.Softmax != nil, rest: none, rejects: none}
	classes := net.Classes()
	for _, class := range classes {
		c.answers = append(c.answers, t.place(class))
	}
	for _, at := range c.answers[:len(net.Neurons)] {
		if t.rankings[at] == nil {
			t.rankings[at] = &ranking{curve: metrics.Accumulator{Limit: max(64, maxCurvePoints/len(net.Neurons))}}
		}
		c.rankings = append(c.rankings, t.rankings[at])
	}
	unnamed := 0
	for _, rule := range net.Rules {
		key := ruleKey{name: rule.Name}
		if rule.Name == "" {
			key.place, unnamed = unnamed, unnamed+1
		}
		if t.ruleIndex[key] == nil {
			t.ruleIndex[key] = &Rule{Name: rule.Name, Class: classes[rule.Class]}
			t.rules = append(t.rules, t.ruleIndex[key])
		}
		c.rules = append(c.rules, t.ruleIndex[key])
	}
	switch {
	case net.OtherwiseClass() == 1 && len(net.Neurons) == 1:
		c.rest = t.index[*net.Otherwise]
	case net.OtherwiseClass() == len(net.Neurons) && len(net.Neurons) > 0:
		c.rejects = t.index[*net.Otherwise]
	}
	t.current, t.known = c, len(t.names)
}

func (t *tally) place(name string) int32 {
	at, ok := t.index[name]
	if !ok {
		at = int32(len(t.names))
		t.index[name] = at
		t.names = append(t.names, name)
	}
	return at
}

// add counts one row. An invalid answer is always wrong. A row with an empty label is counted apart,
// and is neither right nor wrong. One of no weight is left out.
//
// A net with one neuron and an otherwise class tells one class from all the rest, so there every
// label that it lacks is taken as the otherwise class.
func (t *tally) add(label string, weight float64, a answer) {
	at, seen := t.index[label]
	switch {
	case weight == 0:
		t.weighted = true
		return
	case !seen && label == "":
		t.unlabelled++
		return
	case !seen && t.current.rest != none:
		t.takenAsRest++
		at = t.current.rest
	case !seen && len(t.names) >= t.known+maxForeignLabels:
		at = t.place(furtherLabels)
	case !seen:
		at = t.place(label)
	}
	key := cell{at, none}
	if a.class != ir.Invalid {
		key.answer = t.current.answers[a.class]
		t.addSupport(at, weight, a.support)
	}
	if a.rule >= 0 {
		rule := t.current.rules[a.rule]
		if rule.Hits++; key.answer == at {
			rule.Correct++
		}
	}
	counted := t.counts[key]
	if counted == nil {
		counted = &count{}
		t.counts[key] = counted
	}
	counted.add(count{1, weight})
	t.weighted = t.weighted || weight != 1
}

func (t *tally) addSupport(label int32, weight float64, support []float64) {
	for j, ranking := range t.current.rankings {
		sample := metrics.Sample{Score: support[j], Weight: weight, Positive: t.current.answers[j] == label}
		ranking.curve.Add(sample)
		if !t.current.probabilities {
			continue
		}
		ranking.calibration.Add(sample)
		if sample.Positive {
			t.loss -= float64(weight * math.Log(max(support[j], metrics.MinProbability)))
			t.withLoss.add(count{1, weight})
		}
	}
}
