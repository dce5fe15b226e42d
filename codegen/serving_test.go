package codegen_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/csvout"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/predict"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// orders has a score that shows how each cell was read.
const orders = `input unit_price missing 7, city in ("Málaga", "Köln", "007") missing other, member in (no, yes), gift missing 0
missing { sentinels (-999); at most 1 }
table { label paid at 5; missing ("-999", "-"); decimal comma }
neuron keep sum { base 0 }
neuron check sum {
  base -300000
  dendrite adds 10000 { unit_price is missing }
  dendrite adds 20000 { gift >= 1 }
  dendrite adds 40000 { member in (yes) }
  dendrite adds 100000 { city in ("Málaga") }
  dendrite adds 200000 { city in ("Köln") }
  dendrite adds 300000 { city in ("007") }
  dendrite adds 400000 { city is missing }
  dendrite { unit_price >= 0 }
}`

// A typed is a value, and the ways in which people type it. Those that start with = are JSON as
// they stand, and a cell holds the first in their place.
type typed struct {
	value     float64
	spellings []string
}

var (
	gap        = typed{math.NaN(), []string{"", " ", "NA", "n/a", "?", "-", "-999", "=null", "=-999"}}
	orderCells = [][]typed{
		{gap, {2400, []string{"2400", "2.400", "2 400", "2.400,0", "2,4e3", "=2400"}}, {2.4, []string{"2,4", "2,400", " 2.4 ", "=2.400"}}, {0, []string{"0", "-0,0", "=0"}}},
		{gap, {1, []string{"Málaga", "Ma\u0301laga", "MÁLAGA", " ma\u0301laga\u00a0"}}, {2, []string{"Köln", "KO\u0308LN"}}, {3, []string{"007", "7", "7.0", "=7"}}, {0, []string{"Malaga", "Oslo"}}},
		{gap, {1, []string{"no", "No", "FALSE", "0", "=false"}}, {2, []string{"yes", "Y", "true", "=1", "=true"}}},
		{gap, {0, []string{"0", "false", "=false"}}, {1, []string{"1", "TRUE", "True", "=true"}}},
	}
)

const orderService = `package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	var in Input // which keeps nothing from one row to the next
	for rows := json.NewDecoder(os.Stdin); rows.More(); {
		check(rows.Decode(&in))
		x := in.Row()
		fmt.Println(in.Classify(), Scores(&x)[ClassCheck])
	}
	var stored struct {
		Row     Input
		Classes []Class
		Cities  []City
		Counts  map[City]int
	}
	check(json.Unmarshal([]byte(` + "`" + `{"Row":{"City":"köln","UnitPrice":80},"Classes":["check","Invalid"],"Cities":[7,null,"Oslo"],"Counts":{"KÖLN":2}}` + "`" + `), &stored))
	text, err := json.Marshal(stored)
	check(err)
	fmt.Println(string(text), json.Unmarshal([]byte("\"chek\""), new(Class)), Fingerprint)
}
`

// drawOrder returns a row, its cells, and a JSON object with its keys in any order.
func drawOrder(random *rand.Rand, net *ir.Net) (row []float64, cells []string, object string) {
	var members []string
	for i, choices := range orderCells {
		choice := choices[random.IntN(len(choices))]
		cell := choice.spellings[random.IntN(len(choice.spellings))]
		value, isJSON := strings.CutPrefix(cell, "=")
		if isJSON {
			cell = choice.spellings[0]
		} else {
			quoted, _ := json.Marshal(cell)
			value = string(quoted)
		}
		row, cells = append(row, choice.value), append(cells, cell)
		if key := []string{net.Inputs[i].Name, []string{"UnitPrice", "City", "Member", "GIFT"}[i]}[random.IntN(2)]; cell != "" || isJSON {
			members = slices.Insert(members, random.IntN(len(members)+1), strconv.Quote(key)+":"+value)
		}
	}
	return row, cells, "{" + strings.Join(members, ",") + "}"
}

func TestCellsAsPeopleTypeThemGetOneAnswerEverywhere(t *testing.T) {
	t.Parallel()
	net, random := parse(t, orders), rand.New(rand.NewPCG(1, 1))
	loaded, err := runtime.New(net)
	require.NoError(t, err)
	answer := func(row []float64) string {
		class, scores := net.Evaluate(row)
		return fmt.Sprint(loaded.Label(class), " ", scores[1])
	}
	header := []string{"unit_price", "city", "member", "gift"}
	var want, objects []string
	table := csvout.AppendRow(nil, header...)
	for range 400 {
		row, cells, object := drawOrder(random, net)
		want, objects, table = append(want, answer(row)), append(objects, object), csvout.AppendRow(table, cells...)
		named := map[string]string{}
		for i, name := range header {
			named[name] = cells[i]
		}
		fromCells, err := loaded.Row(named)
		require.NoError(t, err)
		require.Equal(t, answer(row), answer(fromCells), "%q", cells)
		fromJSON, err := loaded.RowFromJSON([]byte(object))
		require.NoError(t, err)
		require.Equal(t, answer(row), answer(fromJSON), object)
	}

	t.Run("generated", func(t *testing.T) {
		m := newModule(t)
		m.add(t, net, codegen.Options{Package: "main"})
		m.write(t, "main.go", orderService)
		got := strings.Split(string(m.run(t, nil, []byte(strings.Join(objects, "\n")+"{}"), "run", ".")), "\n")
		assert.Equal(t, append(want, "Invalid NaN"), got[:len(want)+1])
		assert.Equal(t, `{"Row":{"unit_price":80,"city":"Köln","member":null,"gift":null},"Classes":["check","Invalid"],"Cities":["007",null,"other"],"Counts":{"Köln":2}}`+
			` the net has no class "chek" `+loaded.Fingerprint(), got[len(want)+1])
	})
	t.Run("predict", func(t *testing.T) {
		rows, err := dataset.NewReader("orders.csv", bytes.NewReader(table), net, dataset.Options{Unlabelled: true})
		require.NoError(t, err)
		var out bytes.Buffer
		require.NoError(t, predict.Write(&out, loaded, rows, predict.Options{Scores: true}, nil))
		lines, err := csv.NewReader(&out).ReadAll()
		require.NoError(t, err)
		require.Len(t, lines, 1+len(want))
		for i, line := range lines[1:] {
			got := "Invalid NaN"
			if score, err := strconv.ParseFloat(line[2], 64); err == nil {
				got = fmt.Sprint(line[0], " ", score)
			}
			require.Equal(t, want[i], got, objects[i])
		}
	})
}
