package train_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/goname"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

// orders has a class for each category of pay, and an amount that says nothing.
func orders(payFirst bool, pays, classes []string) *dataset.Table {
	table := &dataset.Table{Classes: classes, Inputs: []ir.Input{{Name: "amount"}, {Name: "pay", Categories: pays}}}
	for r := range 20 * len(pays) {
		row := []float64{float64(r / len(pays)), float64(1 + r%len(pays))}
		if payFirst {
			slices.Reverse(row)
		}
		add(table, r%len(pays), row...)
	}
	if payFirst {
		slices.Reverse(table.Inputs)
	}
	return table
}

func TestRetrainingKeepsPlacesAndCodes(t *testing.T) {
	t.Parallel()
	before := orders(false, []string{"card", "cash", "cheque"}, []string{"fraud", "gone", "ok"})
	after := orders(true, []string{"app", "card", "cheque"}, []string{"error", "fraud", "ok"})
	for _, method := range []train.Method{train.Boost, train.Metric, train.Hyperbox} {
		options := train.Options{Method: method, Reject: true}
		if method != train.Hyperbox {
			options.ClassWeight.ByClass = map[string]float64{"ok": 2}
		}
		options.Like = mustTrain(t, before, options).Net
		net := mustTrain(t, after, options).Net
		assert.Equal(t, "amount", net.Inputs[0].Name)
		assert.Equal(t, []string{"card", "cash", "cheque", "app"}, net.Inputs[1].Categories)
		assert.Equal(t, []string{"fraud", "gone", "ok", "unknown", "error"}, net.Classes())
		for pay, want := range map[float64]int{1: 0, 3: 2, 4: 4, 0: 3} {
			answer, _ := net.Evaluate([]float64{10, pay})
			assert.Equal(t, want, answer, "%s: code %v", method, pay)
		}
	}
}

func TestRetrainingKeepsGoNames(t *testing.T) {
	table := func(inputs ...ir.Input) *dataset.Table {
		table := &dataset.Table{Classes: []string{"a", "b"}, Inputs: inputs}
		add(table, 0, slices.Repeat([]float64{1}, len(inputs))...)
		add(table, 1, slices.Repeat([]float64{2}, len(inputs))...)
		return table
	}
	size, home := ir.Input{Name: "size (cm)"}, ir.Input{Name: "home", Categories: []string{"owner", "tenant"}}
	more := table(ir.Input{Name: "size (in)"}, ir.Input{Name: "home owner", Categories: []string{"no", "yes"}}, ir.Input{Name: "size"}, ir.Input{Name: "age (y)"}, home, size)
	options := train.Options{Method: train.Hyperbox}
	net := mustTrain(t, table(size, home), options).Net
	for range 2 {
		options.Like = net
		var err error
		net, err = dsl.Parse("", dsl.Print(mustTrain(t, more, options).Net))
		require.NoError(t, err)
		assert.Empty(t, goname.Renames(options.Like, net))
		assert.Equal(t, []string{"Size", "Home", "SizeIn", "HomeOwnerNew", "SizeNew", "Age"}, goname.Of(net).Fields)
	}
}

func TestAClassWithoutRowsKeepsItsScore(t *testing.T) {
	options := train.Options{Method: train.Hyperbox}
	options.Like = mustTrain(t, orders(false, []string{"card", "cash", "cheque"}, []string{"a", "b", "gone"}), options).Net
	assert.Len(t, mustTrain(t, orders(false, []string{"card", "cash"}, []string{"a", "b"}), options).Net.Neurons, 3)
}

func TestRetrainingRefusesWhatCannotAgree(t *testing.T) {
	table := orders(false, []string{"card", "cash"}, []string{"fraud", "ok"})
	options := train.Options{Method: train.Hyperbox}
	options.Like = mustTrain(t, table, options).Net
	for message, change := range map[string]func(*dataset.Table){
		`lacks what the net has as input: "amount"`:             func(t *dataset.Table) { t.Inputs[0].Name = "total" },
		`"pay" holds categories in the net, but numbers`:        func(t *dataset.Table) { t.Inputs[1].Categories = nil },
		"classes are fraud, ok, and the table has none of them": func(t *dataset.Table) { t.Classes = []string{"0", "1"} },
	} {
		changed := orders(false, []string{"card", "cash"}, []string{"fraud", "ok"})
		change(changed)
		var disagreement *train.InterfaceError
		require.ErrorAs(t, train.Check(changed, options), &disagreement, message)
		assert.ErrorContains(t, disagreement, message)
	}
}

func TestUnreadInputsAreDeclaredAndNoMore(t *testing.T) {
	t.Parallel()
	table := shape(func(_ *rand.Rand, x []float64) int { x[1] = x[0] + x[1]/3; return one(x[0] > 0.5) }).table(1, 200, 2, 2)
	for _, method := range []train.Method{train.Boost, train.Metric, train.Eliminate} {
		net := mustTrain(t, table, train.Options{Method: method, Unread: []string{"x1"}, Reject: true}).Net
		assert.InDelta(t, 0.5, *net.Inputs[0].StandIn, 0.1)
		class, scores := net.Evaluate([]float64{0, 0.3})
		otherClass, otherScores := net.Evaluate([]float64{1e6, 0.3})
		assert.Equal(t, class, otherClass, method)
		assert.Equal(t, scores, otherScores, method)
	}
}

func TestTheOrderOfTheRowsChangesNothing(t *testing.T) {
	t.Parallel()
	table, order := risk.table(1, 300, 3, 2), make([]int, 300)
	for r := range order {
		table.Row(r)[1], table.Row(r)[2] = math.Round(table.Row(r)[1]), 0
		table.Row(r)[0] = math.Round(8*table.Row(r)[0]) / 8 // so that many rows are equal
		table.Groups, table.Weights, order[r] = append(table.Groups, int32(r/3)), append(table.Weights, float64(1+r%2)), 299-r
	}
	reversed := table.Select(order)
	reversed.Groups = table.Groups
	for _, method := range kinds {
		net := mustTrain(t, table, train.Options{Method: method}).Net
		assert.Equal(t, string(dsl.Print(net)), string(dsl.Print(mustTrain(t, reversed, train.Options{Method: method}).Net)))
	}
	hash := func(table *dataset.Table) string {
		return mustTrain(t, table, train.Options{Method: train.Hyperbox}).Net.Provenance.Data
	}
	assert.Equal(t, hash(table), hash(reversed))
	assert.NotEqual(t, hash(table), hash(table.Select(order[1:])))
}

func TestWhichGapsAreAnswered(t *testing.T) {
	nan := math.NaN()
	table := add(add(newTable(4, "a", "b"), 0, 1, 1, 1, 1), 1, 2, 2, 2, 2)
	answers := func(options train.Options, row ...float64) bool {
		options.Method = train.Hyperbox
		class, _ := mustTrain(t, table, options).Net.Evaluate(row)
		return class != ir.Invalid
	}
	assert.True(t, answers(train.Options{}, nan, nan, 1, 1))
	assert.False(t, answers(train.Options{}, nan, nan, nan, 1), "over half")
	assert.True(t, answers(train.Options{StandIns: true}, nan, nan, nan, nan))
	assert.False(t, answers(train.Options{StandIns: true, Require: []string{"x2"}}, 1, nan, 1, 1))

	add(table, 0, nan, nan, nan, 0)
	assert.True(t, answers(train.Options{}, 1, nan, nan, nan), "a training row had as many")
	assert.False(t, answers(train.Options{}, nan, nan, nan, nan))
	assert.Equal(t, []string{"left out 1 row with a gap in a required input"}, mustTrain(t, table, train.Options{Method: train.Hyperbox, Require: []string{"x1"}}).Notes)
}
