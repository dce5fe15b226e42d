package train

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

const (
	minShrinkRows = 10
	maxShrinkHeld = 10_000

	// answerMargin is the logit by which the answer of a net without probabilities leads.
	answerMargin = 8
)

// A shrinkTeacher is the neurons of a net, without its rules.
type shrinkTeacher struct {
	*runtime.Net
	classes []string // that the new net gives neurons
}

func newShrinkTeacher(net *ir.Net) (*shrinkTeacher, error) {
	if err := net.Verify(); err != nil {
		return nil, err
	}
	if net.Memory != nil {
		return nil, errors.New("an associative memory cannot be shrunk")
	}
	bare := net.Clone()
	bare.Rules, bare.RuleClasses, bare.MaxMissing = nil, nil, nil
	if bare.Softmax != nil {
		bare.Otherwise = nil
	}
	if len(bare.Classes()) < 2 {
		return nil, errors.New("the net's neurons do not tell two classes apart, so there is nothing to shrink")
	}
	bare.DropUnusedDefs()
	running, err := runtime.New(bare)
	return &shrinkTeacher{running, bare.Classes()}, err
}

func (t *shrinkTeacher) logits(row, logits []float64) {
	softmax := t.Definition().Softmax
	if softmax == nil {
		clear(logits)
		logits[t.Classify(row)] = answerMargin
		return
	}
	t.Scores(row, logits)
	for class := range logits {
		logits[class] = float64(logits[class] * softmax.Scale)
	}
	for class, offset := range softmax.Offsets {
		logits[class] += offset
	}
}

// table returns the valid rows to learn from, with 0 for the inputs that the neurons do not read,
// and the numbers of the rows that it holds out: a fifth, with identical rows on one side.
func (t *shrinkTeacher) table(rows *dataset.Rows, seed uint64) (table *dataset.Table, heldOut []int, err error) {
	net := t.Definition()
	if len(rows.Values) != rows.Len()*len(net.Inputs) {
		return nil, nil, fmt.Errorf("the rows do not have the net's %d inputs", len(net.Inputs))
	}
	read := inputsRead(net)
	table = &dataset.Table{Inputs: net.Inputs, Classes: t.classes}
	oneIn := uint64(max(5, rows.Len()/maxShrinkHeld))
	for r := range rows.Len() {
		if t.Classify(rows.Row(r)) == ir.Invalid {
			continue
		}
		row, hash := make([]float64, len(read)), seed
		for i, v := range rows.Row(r) {
			switch in := net.Inputs[i]; {
			case !read[i]:
			case net.IsMissing(i, v):
				row[i] = math.NaN()
			case in.Categorical():
				row[i] = float64(in.Code(v))
			default:
				row[i] = v
			}
			hash = mix(hash, bitsOf(v))
		}
		if hash%oneIn == 0 {
			heldOut = append(heldOut, r)
			continue
		}
		if table.Values = append(table.Values, row...); rows.Weights != nil {
			table.Weights = append(table.Weights, rows.Weights[r])
		}
	}
	if table.Len() < minShrinkRows || len(heldOut) == 0 {
		return nil, nil, fmt.Errorf("there are too few different rows to learn from and to check on: the net answers %d", table.Len()+len(heldOut))
	}
	return table, heldOut, nil
}

// inputsRead takes a net without unused definitions.
func inputsRead(net *ir.Net) []bool {
	read := make([]bool, len(net.Defs))
	net.EachSynapse(func(s *ir.Synapse) { read[s.Source] = true })
	for r := len(net.Inputs); r < len(net.Defs); r++ {
		read[net.Tested(ir.Ref(r))] = true
		net.Defs[r].Expr.Operands(func(operand ir.Ref) { read[operand] = true })
		if signed, is := net.Defs[r].Expr.(ir.Signed); is && signed.Vector == ir.AllInputs {
			return slices.Repeat([]bool{true}, len(net.Inputs))
		}
	}
	return read[:len(net.Inputs)]
}
