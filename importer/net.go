package importer

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
)

// roundingError is the part of Tolerance that rounding may take. The rest is left for the library,
// since XGBoost adds in float32.
const roundingError = 0.8 * Tolerance

// scale is the logit that a point stands for: the largest that keeps to roundingError on every row,
// since short weights add fastest.
//
// A logit of n rounded terms is off by at most n·scale/2, and a probability by at most a quarter of
// the difference between the errors of two logits.
func (f *forest) scale() float64 {
	terms, most := make([]int, len(f.intercepts)), 0
	for _, t := range f.trees {
		terms[t.output]++
		most = max(most, terms[t.output])
	}
	largest := 8 * roundingError / float64((most+1)*min(2, len(terms)))
	exponent := int(math.Floor(math.Log10(largest))) - 1
	scale, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", int(largest/math.Pow10(exponent)), exponent), 64)
	return scale
}

func (f *forest) net(classes []string) (*ir.Net, error) {
	f.collectCodes()
	inputs := make([]ir.Input, len(f.features))
	for i, feature := range f.features {
		if inputs[i] = feature.input(); len(inputs[i].Categories) > ir.MaxCategories {
			return nil, tooLarge("categories in "+strconv.Quote(feature.name), ir.MaxCategories)
		}
	}
	f.chooseStandIns(inputs)
	net := ir.New(inputs)
	net.Sentinels, net.Softmax = f.sentinels, &ir.Softmax{Scale: f.scale()}

	boxes := &boxSet{translator: translator{f.features, net, map[int]zeroSources{}}, index: map[string]int{}}
	sums := make([]sum, len(classes))
	outputs := sums[len(classes)-len(f.intercepts):]
	for j, intercept := range f.intercepts {
		outputs[j].index = map[string]int{}
		outputs[j].add(nil, math.Round(intercept/net.Softmax.Scale))
	}
	for _, t := range f.trees {
		if err := boxes.addTree(&outputs[t.output], t, net.Softmax.Scale); err != nil {
			return nil, err
		}
	}
	w := writer{boxSet: boxes, builder: ir.NewBuilder(net), tests: make([]*ir.Block, len(boxes.conditions))}
	for j, class := range classes {
		neuron, err := w.neuron(class, &sums[j])
		if err != nil {
			return nil, err
		}
		net.Neurons = append(net.Neurons, neuron)
	}
	if faults := net.Faults(); len(faults) > 0 {
		return nil, faults[0]
	}
	return net, nil
}

// A writer turns boxes into dendrites.
type writer struct {
	*boxSet
	builder *ir.Builder
	tests   []*ir.Block // for each condition, once it is needed
}

// neuron spreads a weight that is past the limit over several dendrites.
func (w *writer) neuron(class string, s *sum) (ir.Neuron, error) {
	neuron := ir.Block{Name: class, Join: ir.Sum, Blocks: make([]ir.Block, 0, len(s.boxes))}
	for i, b := range s.boxes {
		rest := s.weights[i]
		take := func() int32 {
			part := min(max(rest, -ir.MaxWeight), ir.MaxWeight)
			rest -= part
			return int32(part)
		}
		parts := []box{b}
		if len(b) == 0 {
			neuron.Weight = take()
			parts = w.everyRow()
		}
		extra := math.Floor(math.Abs(rest)/ir.MaxWeight) * float64(len(parts)*w.sizeOf(b))
		if !(float64(w.size)+extra <= maxSize) {
			return ir.Neuron{}, errors.New("the model's leaves are too large to keep exactly, as when training diverges")
		}
		w.size += int(extra)
		for rest != 0 {
			weight := take()
			for _, part := range parts {
				neuron.Blocks = append(neuron.Blocks, w.dendrite(part, weight))
			}
		}
	}
	return ir.Neuron{Block: neuron}, nil
}

// everyRow returns two boxes of which each row is in one, for a dendrite cannot be empty.
func (w *writer) everyRow() []box {
	gap := w.intern(ir.Condition{Interval: nothing, Missing: true})
	present := w.intern(ir.Condition{Interval: ir.Unbounded(), Except: true})
	w.tests = append(w.tests, nil, nil)
	return []box{{gap}, {present}}
}

func (w *writer) dendrite(b box, weight int32) ir.Block {
	dendrite := ir.Block{Adds: true, Weight: weight, Synapses: make([]ir.Synapse, 0, len(b))}
	for _, i := range b {
		if w.tests[i] == nil {
			test, _ := w.builder.Conjunction(w.conditions[i : i+1])
			w.tests[i] = &test
		}
		dendrite.Synapses = append(dendrite.Synapses, w.tests[i].Synapses...)
		for _, branch := range w.tests[i].Blocks {
			dendrite.Blocks = append(dendrite.Blocks, branch.Clone())
		}
	}
	return dendrite
}
