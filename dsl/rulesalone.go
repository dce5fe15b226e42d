package dsl

import (
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// Check reads a net as [Parse] does, or a file of rules alone, which has no inputs, neurons or
// otherwise class. It checks such rules as far as that can be done without their net, and returns
// them in a net whose inputs and classes it has inferred. That net is nil if they read vectors.
func Check(name string, src []byte) (net *ir.Net, rulesAlone bool, err error) {
	f, err := newFile(name, src)
	if err != nil {
		return nil, false, err
	}
	scan := *f
	lets, hasRule := map[string]bool{}, false
	var free []use
	for s := range syntax.NetOrRules(&scan) {
		isRule := s.Block != nil && s.Block.Head.Keyword == syntax.Rule
		if !isRule && s.Let == nil && s.Outcomes == nil {
			hasRule = false
			break
		}
		hasRule, free = hasRule || isRule, append(free, usesIn(s)...)
		if s.Let != nil {
			lets[s.Let.Name.Text] = true
		}
	}
	if !hasRule && !scan.Malformed() {
		net, err = parseFile(f)
		return net, false, err
	}
	c := newChecker(f)
	known := c.inferInputs(free, lets)
	c.statements(syntax.NetOrRules(f))
	c.outcomes = append(c.outcomes, c.answers...)
	otherwise := "(the net's own answer)"
	c.net.Otherwise = &otherwise
	c.numberClasses()
	c.explainUnknown()
	c.resolveAnswers()
	if !known {
		return nil, true, errorsOf(f)
	}
	if err := c.verify(); err != nil {
		return nil, true, err
	}
	return c.net, true, nil
}

// inferInputs declares an input for each name that is no let, and reports whether it could tell
// what each one is. So that no warning rests on a guess, a categorical input gets a category that
// no rule lists, and whether an input is missing is an input of its own.
func (c *checker) inferInputs(uses []use, lets map[string]bool) (known bool) {
	var inputs []ir.Input
	index, listed, unknowable := map[string]int{}, map[[2]string]bool{}, map[string]bool{}
	known = true
	for _, u := range uses {
		if u.allInputs || !lets[u.name] && (u.inVector || u.index >= 0) {
			known, unknowable[u.name] = false, !u.allInputs
		}
		if u.allInputs || lets[u.name] {
			continue
		}
		if _, ok := index[u.name]; !ok {
			index[u.name], inputs = len(inputs), append(inputs, ir.Input{Name: u.name})
		}
		in := &inputs[index[u.name]]
		for _, category := range u.categories {
			if !in.Categorical() {
				in.Categories = []string{"(unlisted)"}
			}
			if key := [2]string{u.name, category.name}; !listed[key] && category.name != ir.OtherCategory {
				listed[key], in.Categories = true, append(in.Categories, category.name)
			}
		}
	}
	c.inferred, c.gapOf = true, map[int]int{}
	for i := range len(inputs) {
		c.gapOf[i] = len(inputs)
		inputs = append(inputs, ir.Input{Name: inputs[i].Name + " (missing)", StandIn: new(0.0)})
	}
	c.adopt(ir.New(inputs))
	for name, is := range unknowable {
		if is {
			c.symbols[name].ref = broken
		}
	}
	return known
}

// ParseBlock reads the members of a rule without their braces, as in "age < 18; country in (DE)".
// They may read the net's inputs and lets. It adds the definitions that they need to the net.
func ParseBlock(name, text string, net *ir.Net) (ir.Block, error) {
	f, err := newFile(name, []byte(text))
	if err != nil {
		return ir.Block{}, err
	}
	c := newChecker(f)
	c.adopt(net)
	block := ir.Block{Pos: c.Pos(0)}
	c.members(&block, &syntax.Head{Keyword: syntax.Rule}, syntax.Members(f), 0)
	c.explainUnknown()
	c.net.Rules = []ir.Rule{{Block: block}}
	if err := c.verify(); err != nil {
		return ir.Block{}, err
	}
	net.Defs = c.net.Defs
	return block, nil
}
