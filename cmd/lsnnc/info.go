package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/schema"
	"github.com/lsnnc/lsnnc/internal/split"
	"github.com/lsnnc/lsnnc/ir"
)

type infoCommand struct {
	Net  string `arg:"" help:"The .lnn file."`
	Data string `placeholder:"DATA" help:"Measure the inputs' importance on these rows, rather than estimate it from the net."`
	JSON bool   `help:"Print JSON."`
	readFlags
}

func (*infoCommand) Help() string {
	return `Counts synapses and sites as the paper does, and the bytes of the compiled net's tables.
Lists the inputs by importance.

Example:

	lsnnc info parity.lnn`
}

type netInfo struct {
	ir.Size
	TableBytes    int      `json:"table_bytes"`
	InputNames    []string `json:"input_names"`
	Classes       []string `json:"classes"`
	Otherwise     *string  `json:"otherwise,omitempty"`
	Probabilities bool     `json:"probabilities"`
	Memberships   bool     `json:"memberships"`
	Outputs       int      `json:"outputs,omitempty"` // of a memory

	Sums       int       `json:"sums"`     // neurons
	Weighted   int       `json:"weighted"` // dendrites that add a weight
	RuleNames  []string  `json:"rule_names,omitempty"`
	StandIns   int       `json:"stand_ins"`
	Sentinels  []float64 `json:"sentinels,omitempty"`
	MaxMissing *int      `json:"max_missing,omitempty"`

	Fingerprint string `json:"fingerprint"` // as generated code and runtime report it
	Flags       string `json:"training_flags,omitempty"`
	DataHash    string `json:"training_data,omitempty"`

	Importance []evaluate.InputImportance `json:"importance,omitempty"`
}

func (c *infoCommand) Run(con *console) error {
	net, err := con.loadRunnable(c.Net)
	if err != nil {
		return err
	}
	var values []float64
	if c.Data != "" {
		if values, err = c.sampleRows(con, net.Definition()); err != nil {
			return err
		}
	}
	info := describe(net.Definition())
	if info.Importance, err = evaluate.Importance(net, values); err != nil {
		return err
	}
	if c.JSON {
		return con.printJSON(info)
	}
	info.printCounts(con)
	info.printImportance(con, c.Data == "")
	return nil
}

// sampleRows streams the data, and keeps a sample of the rows that the net can answer.
func (c *infoCommand) sampleRows(con *console, net *ir.Net) (values []float64, err error) {
	options, size, valid := c.options(), max(2000, 1<<20/len(net.Inputs)), 0
	options.Unlabelled = true
	rows, err := con.openRows(c.Data, net, options)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for batch, err := range rows.Batches() {
		if err != nil {
			return nil, err
		}
		for r, faults := 0, batch.Faults; r < batch.Len(); r++ {
			if len(faults) > 0 && faults[0].Row == r {
				faults = faults[1:]
			} else if valid++; valid <= size {
				values = append(values, batch.Row(r)...)
			} else if place, taken := split.Reservoir(valid, size); taken {
				copy(values[place*len(net.Inputs):], batch.Row(r))
			}
		}
	}
	if con.notef("%v", rows.Summary()); valid < 2 {
		return nil, fmt.Errorf("%s has fewer than two rows that the net can answer", inputName(c.Data))
	}
	return values, nil
}

func describe(net *ir.Net) netInfo {
	info := netInfo{
		Size: net.Size(), TableBytes: lower.TableBytes(net),
		Classes: net.Classes(), Otherwise: net.Otherwise,
		Probabilities: net.Softmax != nil, Memberships: net.Membership != nil,
		Sentinels: net.Sentinels, MaxMissing: net.MaxMissing, Fingerprint: schema.Fingerprint(net),
	}
	for _, input := range net.Inputs {
		if info.InputNames = append(info.InputNames, input.Name); input.StandIn != nil {
			info.StandIns++
		}
	}
	for _, neuron := range net.Neurons {
		if neuron.Join == ir.Sum {
			info.Sums++
		}
		for i := range neuron.Blocks {
			if neuron.Blocks[i].Adds {
				info.Weighted++
			}
		}
	}
	for _, rule := range net.Rules {
		if rule.Name != "" {
			info.RuleNames = append(info.RuleNames, rule.Name)
		}
	}
	if net.Memory != nil {
		info.Outputs = len(net.Memory.Outputs)
	}
	if net.Provenance != nil {
		info.Flags, info.DataHash = net.Provenance.Flags, net.Provenance.Data
	}
	return info
}

func (info netInfo) printCounts(con *console) {
	line := func(applies bool, name, format string, args ...any) {
		if applies {
			con.printf("%-13s  %s\n", name, fmt.Sprintf(format, args...))
		}
	}
	otherwise := cmp.Or(info.Otherwise, new(""))
	ofRules := slices.DeleteFunc(slices.Clone(info.Classes[info.Neurons:]), func(class string) bool { return class == *otherwise })
	line(true, "inputs", "%d%s", info.Inputs, firstNames(info.InputNames))
	line(info.StandIns > 0, "stand-ins", "%d", info.StandIns)
	line(len(info.Sentinels) > 0, "sentinels", "%s", strings.Trim(fmt.Sprint(info.Sentinels), "[]"))
	line(info.MaxMissing != nil, "gaps", "at most %d in a row", *cmp.Or(info.MaxMissing, new(0)))
	line(true, "neurons", "%d%s", info.Neurons, firstNames(info.Classes[:info.Neurons]))
	line(info.Sums > 0, "sums", "%d", info.Sums)
	line(info.Otherwise != nil, "otherwise", "%q", *otherwise)
	line(info.Rules > 0, "rules", "%d%s", info.Rules, firstNames(info.RuleNames))
	line(len(ofRules) > 0, "outcomes", "%d%s", len(ofRules), firstNames(ofRules))
	line(true, "dendrites", "%d", info.Dendrites)
	line(info.Weighted > 0, "with a weight", "%d", info.Weighted)
	line(true, "synapses", "%d", info.Synapses)
	line(true, "sites", "%d", info.Sites)
	line(true, "table bytes", "%d", info.TableBytes)
	line(info.Probabilities, "probabilities", "yes")
	line(info.Memberships, "memberships", "yes")
	line(info.Outputs > 0, "outputs", "%d", info.Outputs)
	line(true, "fingerprint", "%s", info.Fingerprint)
	line(info.Flags != "", "trained with", "%q", info.Flags)
	line(info.DataHash != "", "trained on", "%q", info.DataHash)
}

func (info netInfo) printImportance(con *console, estimated bool) {
	const most = 100
	switch {
	case info.Importance == nil:
		con.notef("note: the net is too large to rank its inputs")
	case estimated:
		con.printf("\nimportance, estimated from the net alone\n")
	default:
		con.printf("\nimportance\n")
	}
	for _, input := range info.Importance[:min(len(info.Importance), most)] {
		con.printf("%5.1f%%  %q\n", 100*input.Share, input.Name)
	}
	if len(info.Importance) > most {
		con.printf("and %d more\n", len(info.Importance)-most)
	}
}

func firstNames(names []string) string {
	const most = 6
	if len(names) == 0 {
		return ""
	}
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, strconv.Quote(name))
	}
	if len(names) > most {
		shown = append(shown, "…")
	}
	return " (" + strings.Join(shown, ", ") + ")"
}
