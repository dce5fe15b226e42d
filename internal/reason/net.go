// Package reason puts into words what counts for and against an answer. Package runtime calls it.
//
// Generated code holds copies of the files in [Source], which therefore keep to Go 1.21, the
// standard library and package kernel.
package reason

import (
	"embed"
	"math"
	"strings"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
)

// Source holds the files that package codegen copies from.
//
//go:embed reason.go tally.go texts.go
var Source embed.FS

// maxWorded is the most dendrites that are put into words. In a larger net no few of them say much,
// and the words would outweigh the tables.
const maxWorded = 8192

// PhrasebookOf words a net. The program is that of pruned, which is the net as written or has its scores.
func PhrasebookOf(written, pruned *ir.Net, program *lower.Program) *Phrasebook {
	net, typical := pruned, typicalValues(written)
	b, wording := &Phrasebook{Typical: typical}, dsl.NewWording(net)
	var texts, names []string
	known := map[[2]string]int32{}
	origins := program.Origins
	if b.Sums = len(program.Summands) > 0 && len(program.Summands) <= maxWorded; !b.Sums {
		origins = origins[:len(net.Rules)]
	}
	for origin, block := range origins {
		phrase := int32(-1)
		if origin < len(net.Rules) || block.Adds {
			key, ok := [2]string{wording.Block(block), block.Name}, false
			if phrase, ok = known[key]; !ok {
				phrase = int32(len(texts))
				known[key], texts, names = phrase, append(texts, key[0]), append(names, key[1])
			}
		}
		b.OfOrigin = append(b.OfOrigin, phrase)
	}
	for i, in := range net.Inputs {
		if math.IsNaN(typical[i]) {
			b.OfInput, typical[i] = append(b.OfInput, -1), 0
			continue
		}
		b.OfInput, texts = append(b.OfInput, int32(len(texts))), append(texts, in.Name+" is missing")
		if !in.Categorical() {
			texts = append(texts, in.Name+" is low", in.Name+" is high")
			continue
		}
		for code := range len(in.Categories) + 1 {
			texts = append(texts, in.Name+" is "+in.Category(code))
		}
	}
	b.Phrases, b.Texts, b.Names = len(texts), NewTexts(texts), NewTexts(append(names, make([]string, len(texts)-len(names))...))
	return b
}

// typicalValues gives each input its stand-in, else "other" or the middle of its range in training or
// of the bounds that the net sets on it. It is NaN for want of those, and for the pixels of a memory.
func typicalValues(net *ir.Net) []float64 {
	bounds := make([]ir.Interval, len(net.Inputs))
	for i := range bounds {
		bounds[i] = ir.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
	}
	net.EachSynapse(func(s *ir.Synapse) {
		for _, v := range [2]float64{s.Lo, s.Hi} {
			if i := int(s.Source); i < len(bounds) && math.Abs(v) <= ir.MaxMagnitude {
				bounds[i] = ir.Interval{Lo: min(bounds[i].Lo, v), Hi: max(bounds[i].Hi, v)}
			}
		}
	})
	typical := make([]float64, len(net.Inputs))
	for i, in := range net.Inputs {
		switch {
		case net.Memory != nil:
			typical[i] = math.NaN()
		case in.StandIn != nil:
			typical[i] = *in.StandIn
		case in.Range != nil:
			typical[i] = (in.Range.Lo + in.Range.Hi) / 2
		case !in.Categorical():
			typical[i] = (bounds[i].Lo + bounds[i].Hi) / 2
		}
	}
	return typical
}

// NewTexts joins a list of strings.
func NewTexts(list []string) Texts {
	t := Texts{Joined: strings.Join(list, "")}
	if t.Joined == "" {
		return t
	}
	end := 0
	for _, text := range list {
		end += len(text)
		t.Ends = append(t.Ends, int32(end))
	}
	return t
}
