package syntax

// maxNesting is how deep parentheses may nest.
const maxNesting = 32

// An Expression is a source or a vector. One of its fields is set.
type Expression struct {
	node
	Vector *List[Expression]         `parser:"  @@"`
	Bytes  *List[Expression]         `parser:"| (?= 'bytes' List ) 'bytes' @@"`
	Curve  *Headed[Expression, Knot] `parser:"| (?= 'curve' List ) 'curve' @@"`
	Metric *Metric                   `parser:"| (?= ( 'd1' | 'dinf' ) List ) @@"`
	Signed *Signed                   `parser:"| @@"`
	Sum    *Sum                      `parser:"| @@"`
}

func (e *Expression) complete(p *parser, _ []token) {
	if p.parentheses > maxNesting {
		p.Refusef(e.At, "parentheses nest at most %d deep; name a part with let", maxNesting)
	}
}

// Bare returns the reference that is the whole expression, or nil.
func (e *Expression) Bare() *Reference {
	if e.Sum == nil || e.Sum.First == nil || e.Sum.First.Source.At != e.At {
		return nil
	}
	return &e.Sum.First.Source
}

// A Metric is a distance: d1, or dinf if Largest.
type Metric struct {
	Largest   bool                   `parser:"( 'd1' | @'dinf' )"`
	Arguments Group[MetricArguments] `parser:"@@"`
}

// MetricArguments are the two ends of a distance.
type MetricArguments struct {
	Vector Expression       `parser:"@@ ','"`
	Point  List[Coordinate] `parser:"@@ ','?"`
}

// A Coordinate is one entry of a point.
type Coordinate struct {
	Number   *Number   `parser:"  @@"`
	Interval *Interval `parser:"| @@"`
}

// A Knot is a corner of a curve.
type Knot struct {
	Pair Group[Pair] `parser:"@@"`
}

// A Pair is the place of a knot.
type Pair struct {
	X Number `parser:"@@ ','"`
	Y Number `parser:"@@"`
}

// Signed is an E neuron, over a vector or else over all inputs.
type Signed struct {
	Neuron ENeuron           `parser:"@@"`
	Vector *List[Expression] `parser:"@@?"`
}

// A Sum has a First term without a sign, terms with signs, or both.
type Sum struct {
	node
	First    *Term     `parser:"( (?= Number | Identifier | String ) @@"`
	Rest     *Terms    `parser:"  @@? | @@ )"`
	Constant *Constant `parser:"@@?"`
}

// A Term is one product of a sum. Its coefficient includes its signs.
type Term struct {
	node
	Coefficient float64   `parser:"Sign? Sign? ( Number '*' )?"`
	Source      Reference `parser:"@@"`
}

func (t *Term) complete(p *parser, tokens []token) { t.Coefficient = p.signed(tokens) }

// A Reference is a name, an entry of an array or a vector, or a category of an input.
type Reference struct {
	node
	Name     Name      `parser:"@@"`
	Index    *Unsigned `parser:"( '[' ( @@"`
	Category *Name     `parser:"      | @@ ) ']' )?"`
}
