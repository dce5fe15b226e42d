package syntax

import (
	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/ir"
)

// A Block is a neuron, a rule, a dendrite or a branch.
type Block struct {
	node
	Inhibitory bool         `parser:"(?= 'inhibitory' | 'neuron' | 'dendrite' | 'branch' | 'rule' ) @'inhibitory'?"`
	Head       Head         `parser:"@@"`
	Members    Body[Member] `parser:"@@"`
}

func (b *Block) complete(p *parser, _ []token) {
	if p.braces == ir.MaxDepth {
		p.Refusef(b.Head.KeywordAt(), "blocks nest at most %d deep", ir.MaxDepth)
	}
}

// The kinds of block.
const (
	Neuron   = "neuron"
	Rule     = "rule"
	Dendrite = "dendrite"
	Branch   = "branch"
)

// A Head says what kind of block follows, and how it joins its members.
type Head struct {
	node
	Keyword string  `parser:"(?= 'neuron' | 'rule' | 'dendrite' | 'branch' )"`
	Class   *Name   `parser:"( 'neuron' @@"`
	Join    string  `parser:"  @( 'any' | 'sum' )?"`
	Answer  *Name   `parser:"| ( 'rule' @@"`
	Rule    *Name   `parser:"    @@?"`
	Name    *Name   `parser:"  | 'dendrite' ( (?! 'adds' ( Sign | Number ) ) @@ )?"`
	Adds    *Number `parser:"    ( 'adds' @@ )? | 'branch' )"`
	Any     bool    `parser:"  @'any'? )"`
}

func (h *Head) complete(_ *parser, tokens []token) { h.Keyword = spellings[tokens[0].kind] }

// KeywordAt spans the keyword.
func (h *Head) KeywordAt() source.Span {
	return source.Span{Start: h.At.Start, End: h.At.Start + len(h.Keyword)}
}

// A Member stands inside a block. One of its fields is set.
type Member struct {
	node
	Block   *Block        `parser:"  @@"`
	Recall  *List[Number] `parser:"| (?= 'recall' List ) 'recall' @@"`
	Base    *Number       `parser:"| (?= 'base' Sign? Number EOF ) 'base' @@"`
	Synapse *Synapse      `parser:"| @@"`
}

// A Synapse tests a source. It is either Weighed, or a Source and its Test.
type Synapse struct {
	node
	Weighed   *Weighed    `parser:"( @@"`
	Source    *Expression `parser:"| @@"`
	Test      *Test       `parser:"  @@ )"`
	Slope     *Number     `parser:"( 'slope' @@"`
	HiSlope   *Number     `parser:"  ( ',' @@ )? )?"`
	OrMissing *OrMissing  `parser:"@@?"`
}

// Operand returns the source that the synapse reads.
func (s *Synapse) Operand() *Expression {
	if s.Weighed != nil {
		return &s.Weighed.Source
	}
	return s.Source
}

// A Weighed synapse is written as the paper writes it.
type Weighed struct {
	Excites bool       `parser:"( @'excite' | 'inhibit' )"`
	Source  Expression `parser:"@@"`
	Weight  Number     `parser:"'weight' @@"`
}

// A Test follows a source: a comparison, an interval, a set of categories, or "is missing".
type Test struct {
	node
	Operator string       `parser:"  @( '>=' | '<=' | '>' | '<' )"`
	Bound    *Number      `parser:"  @@"`
	Within   *Interval    `parser:"| (?= 'in' '[' ) 'in' @@"`
	NotIn    bool         `parser:"| ( @'not' 'in' | 'in' )"`
	In       *List[Value] `parser:"  @@"`
	Is       bool         `parser:"| @'is'"`
	IsNot    bool         `parser:"  @'not'? 'missing'"`
}

// OrMissing ends a test that a gap passes too.
type OrMissing struct {
	node
	Written bool `parser:"@'or' 'missing'"`
}
