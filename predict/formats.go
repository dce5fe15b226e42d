package predict

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/internal/csvout"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// appendNumber writes the shortest text that reads back as the same number, and 0 for -0.
func appendNumber(text []byte, value float64) []byte {
	switch size := math.Abs(value); {
	case size < 1e15 && value == math.Trunc(value):
		return strconv.AppendInt(text, int64(value), 10)
	case size >= 1e-6 && size < 1e21:
		return strconv.AppendFloat(text, value, 'f', -1, 64)
	}
	return strconv.AppendFloat(text, value, 'g', -1, 64)
}

type csvFormat struct {
	neurons  []string
	cells    [][]byte // for the invalid class and then each of the others
	readouts []readout
	copied   []string
}

func newCSVFormat(net *runtime.Net, readouts []readout, copied []string) *csvFormat {
	classes, invalid := net.Classes(), net.Label(runtime.Invalid)
	for slices.Contains(classes, invalid) {
		invalid += "_"
	}
	f := &csvFormat{neurons: classes[:net.NumNeurons()], readouts: readouts, copied: copied}
	for _, class := range append([]string{invalid}, classes...) {
		f.cells = append(f.cells, csvout.AppendCell(nil, class))
	}
	return f
}

func (f *csvFormat) header() []byte {
	names := []string{"class"}
	for _, r := range f.readouts {
		for _, neuron := range f.neurons {
			names = append(names, r.column+neuron)
		}
	}
	return csvout.AppendRow(nil, append(distinctNames(f.copied, names), names...)...)
}

// distinctNames returns the names of copied columns, where "class" becomes copied_class.
func distinctNames(copied, taken []string) (names []string) {
	for _, name := range copied {
		for slices.Contains(taken, name) || slices.Contains(names, name) {
			name = "copied_" + name
		}
		names = append(names, name)
	}
	return names
}

func (f *csvFormat) appendLine(text []byte, a *answer) []byte {
	for _, cell := range a.copies {
		if cell != "" {
			text = csvout.AppendKey(text, cell)
		}
		text = append(text, ',')
	}
	text = append(text, f.cells[a.class-runtime.Invalid]...)
	for _, r := range f.readouts {
		r.compute(a.row, a.numbers)
		for _, value := range a.numbers {
			text = appendNumber(append(text, ','), value)
		}
	}
	return append(text, '\n')
}

type jsonFormat struct {
	classes  [][]byte // as JSON strings
	copied   [][]byte
	readouts []readout
}

func newJSONFormat(net *runtime.Net, readouts []readout, copied []string) *jsonFormat {
	f, keys := &jsonFormat{readouts: readouts}, []string{"class", "error"}
	for _, r := range readouts {
		keys = append(keys, r.key)
	}
	for _, name := range distinctNames(copied, keys) {
		f.copied = append(f.copied, jsonString(name))
	}
	for _, class := range net.Classes() {
		f.classes = append(f.classes, jsonString(class))
	}
	return f
}

func jsonString(text string) []byte {
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text) // A string always encodes, and a buffer always takes it.
	return bytes.TrimSpace(quoted.Bytes())
}

func (*jsonFormat) header() []byte { return nil }

func (f *jsonFormat) appendLine(text []byte, a *answer) []byte {
	text = append(text, '{')
	for k, cell := range a.copies {
		text = append(append(text, f.copied[k]...), ':')
		text = append(append(text, jsonString(cell)...), ',')
	}
	if a.fault != nil {
		text = append(append(text, `"class":null,"error":`...), jsonString(option.AsFlags(a.fault))...)
		return append(text, "}\n"...)
	}
	text = append(append(text, `"class":`...), f.classes[a.class]...)
	for _, r := range f.readouts {
		r.compute(a.row, a.numbers)
		text = append(append(append(text, `,"`...), r.key...), `":{`...)
		for j, value := range a.numbers {
			text = append(append(text, f.classes[j]...), ':')
			text = append(appendNumber(text, value), ',')
		}
		text[len(text)-1] = '}'
	}
	return append(text, "}\n"...)
}

type recallFormat struct{ net *ir.Net }

func (f recallFormat) header() []byte { return csvout.AppendRow(nil, f.net.Memory.Outputs...) }

func (f recallFormat) appendLine(text []byte, a *answer) []byte {
	for i := range f.net.Memory.Outputs {
		switch a.class {
		case runtime.Invalid:
			text = append(text, "Invalid"...)
		case len(f.net.Neurons):
			text = append(text, "unknown"...)
		default:
			text = appendNumber(text, f.net.Neurons[a.class].Recall[i])
		}
		text = append(text, ',')
	}
	text[len(text)-1] = '\n'
	return text
}
