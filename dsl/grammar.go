package dsl

import "github.com/alecthomas/participle/v2/lexer"

// This file is the participle grammar. It parses one phrase at a time: a statement, an item of a
// list, or a term of a sum. Three tokens stand for any number of further phrases:
//
//	List   "(" item { "," item } ")"
//	Items  item { "," item }, to the end of the statement
//	Terms  term { term }, each with a sign
//
// and a statement that ends in "{" is followed by its members and a "}". The comment beside each
// such token names the production of its parts.

// A leaf says which token of a phrase was matched; see [phrase.at].
type leaf = *lexer.Token

// A statement stands outside all blocks.
type statement struct {
	Version       leaf      `parser:"  'lnn' @Number"`
	Inputs        leaf      `parser:"| 'input' @Items"`   // input
	Outputs       leaf      `parser:"| 'output' @Items"`  // reference
	Classes       leaf      `parser:"| 'classes' @Items"` // name
	Let           *let      `parser:"| 'let' @@"`
	Block         *header   `parser:"| @@"`
	Otherwise     *name     `parser:"| 'otherwise' @@"`
	Table         bool      `parser:"| @'table' '{'"`         // tableMember
	Probabilities bool      `parser:"| @'probabilities' '{'"` // probabilityMember
	Membership    *interval `parser:"| 'membership' @@"`
	Image         *image    `parser:"| 'image' @@"`
}

type input struct {
	Name       reference `parser:"@@"`
	Categories leaf      `parser:"( 'in' @List )?"` // name
	Spread     *number   `parser:"( 'spread' @@ )?"`
	StandIn    *number   `parser:"( 'missing' ( @@"`
	Category   *name     `parser:"            | @@ ) )?"`
}

type let struct {
	Name  name       `parser:"@@ '='"`
	Value expression `parser:"@@"`
}

type header struct {
	Inhibitory bool  `parser:"(?= 'inhibitory' | 'neuron' | 'dendrite' | 'branch' | 'rule' ) @'inhibitory'?"`
	Keyword    leaf  `parser:"( @( 'neuron' | 'rule' )"`
	Class      *name `parser:"  @@"`
	Dendrite   leaf  `parser:"| @'dendrite'"`
	Name       *name `parser:"  @@?"`
	Branch     leaf  `parser:"| @'branch' )"`
	Any        bool  `parser:"@'any'? '{'"` // member
}

// A member stands inside a neuron, dendrite, branch or rule.
type member struct {
	Block   *header  `parser:"  @@"`
	Recall  leaf     `parser:"| (?= 'recall' List ) 'recall' @List"` // number
	Weighed *weighed `parser:"| @@"`
	Bounded *bounded `parser:"| @@"`
}

// A bounded synapse compares its source with one bound or two.
type bounded struct {
	Source  expression `parser:"@@"`
	AtLeast *number    `parser:"( '>=' @@"`
	AtMost  *number    `parser:"| '<=' @@"`
	Within  *interval  `parser:"| 'in' @@ )"`
	Slope   *number    `parser:"( 'slope' @@"`
	HiSlope *number    `parser:"  ( ',' @@ )? )?"`
}

// A weighed synapse is written as the paper writes it.
type weighed struct {
	Excites bool       `parser:"( @'excite' | 'inhibit' )"`
	Source  expression `parser:"@@"`
	Weight  number     `parser:"'weight' @@"`
	Slope   *number    `parser:"( 'slope' @@ )?"`
}

// An expression is a source or a vector.
type expression struct {
	Vector leaf    `parser:"  @List"`                            // expression
	Bytes  leaf    `parser:"| (?= 'bytes' List ) 'bytes' @List"` // expression
	Curve  leaf    `parser:"| (?= 'curve' List ) 'curve' @List"` // expression, then knots
	Metric *metric `parser:"| (?= ( 'd1' | 'dinf' ) List ) @@"`
	Signed *signed `parser:"| @@"`
	Sum    *sum    `parser:"| @@"`
}

type metric struct {
	Largest   bool `parser:"( 'd1' | @'dinf' )"`
	Arguments leaf `parser:"@List"` // metricArguments, as one phrase
}

type metricArguments struct {
	Vector expression `parser:"@@ ','"`
	Point  leaf       `parser:"@List ','?"` // coordinate
}

type coordinate struct {
	Number   *number   `parser:"  @@"`
	Interval *interval `parser:"| @@"`
}

type knot struct {
	Pair leaf `parser:"@List"` // pair, as one phrase
}

type pair struct {
	X number `parser:"@@ ','"`
	Y number `parser:"@@"`
}

type signed struct {
	Neuron leaf `parser:"@E"`
	Vector leaf `parser:"@List?"` // expression
}

type sum struct {
	First    *term   `parser:"( (?= Number | Identifier | String ) @@"`
	Rest     leaf    `parser:"  @Terms? | @Terms )"` // term
	Operator leaf    `parser:"( @Sign"`
	Constant *number `parser:"  @@ )?"`
}

type term struct {
	Operator    leaf      `parser:"@Sign?"`
	Sign        leaf      `parser:"@Sign?"`
	Coefficient leaf      `parser:"( @Number '*' )?"`
	Source      reference `parser:"@@"`
}

// A reference is a name, an entry of an array or a vector, or a category of an input.
type reference struct {
	Name     name  `parser:"@@"`
	Index    leaf  `parser:"( '[' ( @Number"`
	Category *name `parser:"      | @@ ) ']' )?"`
}

type name struct {
	Text leaf `parser:"@( Identifier | String )"`
}

type interval struct {
	Lo end `parser:"'[' @@ ','"`
	Hi end `parser:"@@ ']'"`
}

type end struct {
	Sign      leaf `parser:"@Sign?"`
	Magnitude leaf `parser:"@( Number | 'inf' )"`
}

type number struct {
	Sign      leaf `parser:"(?= Sign | Number ) @Sign?"`
	Magnitude leaf `parser:"@Number"`
}

type tableMember struct {
	Label      *column `parser:"  'label' @@"`
	Ignored    *column `parser:"| 'ignore' @@"`
	Missing    leaf    `parser:"| 'missing' @List"` // name
	Headerless bool    `parser:"| @'headerless'"`
	Caseless   bool    `parser:"| @'caseless'"`
}

type column struct {
	Name  name `parser:"@@"`
	Place leaf `parser:"'at' @Number"`
}

type probabilityMember struct {
	Scale  *number `parser:"  'scale' @@"`
	Class  *name   `parser:"| 'offset' @@"`
	Offset *number `parser:"  @@"`
}

type image struct {
	Output   bool `parser:"( 'input' | @'output' )"`
	Width    leaf `parser:"'width' @Number"`
	Height   leaf `parser:"'height' @Number"`
	Channels leaf `parser:"( 'channels' @Number )?"`
}

// phrases lists the productions from which parsing can start.
type phrases struct {
	Statement         *statement         `parser:"  @@"`
	Input             *input             `parser:"| @@"`
	Member            *member            `parser:"| @@"`
	MetricArguments   *metricArguments   `parser:"| @@"`
	Coordinate        *coordinate        `parser:"| @@"`
	Knot              *knot              `parser:"| @@"`
	Pair              *pair              `parser:"| @@"`
	TableMember       *tableMember       `parser:"| @@"`
	ProbabilityMember *probabilityMember `parser:"| @@"`
}
