package syntax

// A Statement stands outside all blocks. One of its fields is set.
type Statement struct {
	node
	Version       *Unsigned                `parser:"  'lnn' @@"`
	Inputs        *Items[Input]            `parser:"| 'input' @@"`
	Outputs       *Items[Reference]        `parser:"| 'output' @@"`
	Classes       *Items[Name]             `parser:"| 'classes' @@"`
	Outcomes      *Items[Name]             `parser:"| 'outcomes' @@"`
	Neurons       *Unsigned                `parser:"| 'neurons' @@"`
	Let           *Let                     `parser:"| 'let' @@"`
	Block         *Block                   `parser:"| @@"`
	Otherwise     *Name                    `parser:"| 'otherwise' @@"`
	Missing       *Body[MissingMember]     `parser:"| 'missing' @@"`
	Table         *Body[TableMember]       `parser:"| 'table' @@"`
	Trained       *Body[TrainedMember]     `parser:"| 'trained' @@"`
	Probabilities *Body[ProbabilityMember] `parser:"| 'probabilities' @@"`
	Membership    *Interval                `parser:"| 'membership' @@"`
	Image         *Image                   `parser:"| 'image' @@"`
}

// An Input declares one input, or an array of them.
type Input struct {
	node
	Name       Reference   `parser:"@@"`
	Alias      *Name       `parser:"( 'as' @@ )?"`
	Categories *List[Name] `parser:"( 'in' @@"`
	Other      *Name       `parser:"  ( 'otherwise' @@ )? )?"`
	Range      *Interval   `parser:"( 'range' @@ )?"`
	Spread     *Number     `parser:"( 'spread' @@ )?"`
	StandIn    *Value      `parser:"( 'missing' @@ )?"`
}

// A Let names a source or a vector.
type Let struct {
	Name  Name       `parser:"@@ '='"`
	Value Expression `parser:"@@"`
}

// A MissingMember says what counts as a gap, or how many a row may have.
type MissingMember struct {
	node
	Sentinels *List[Number] `parser:"  'sentinels' @@"`
	AtMost    *Unsigned     `parser:"| 'at' 'most' @@"`
}

// A TableMember describes the training table.
type TableMember struct {
	node
	Label      *Column     `parser:"  'label' @@"`
	Ignored    *Column     `parser:"| 'ignore' @@"`
	Missing    *List[Name] `parser:"| 'missing' @@"`
	Decimal    string      `parser:"| 'decimal' @( 'point' | 'comma' )"`
	Headerless bool        `parser:"| @'headerless'"`
	Caseless   bool        `parser:"| @'caseless'"`
}

// A Column is a name and its place in a table.
type Column struct {
	Name  Name     `parser:"@@"`
	Place Unsigned `parser:"'at' @@"`
}

// A TrainedMember records what a net was trained with.
type TrainedMember struct {
	node
	Flags *Name `parser:"  'flags' @@"`
	Data  *Name `parser:"| 'data' @@"`
}

// A ProbabilityMember is the scale, or one class's offset.
type ProbabilityMember struct {
	node
	Scale  *Number `parser:"  'scale' @@"`
	Class  *Name   `parser:"| 'offset' @@"`
	Offset *Number `parser:"  @@"`
}

// An Image gives the inputs or the outputs the shape of a picture.
type Image struct {
	Output   bool      `parser:"( 'input' | @'output' )"`
	Width    Unsigned  `parser:"'width' @@"`
	Height   Unsigned  `parser:"'height' @@"`
	Channels *Unsigned `parser:"( 'channels' @@ )?"`
}

// productions lists the nodes from which parsing starts: the statement, and the parts of each list.
type productions struct {
	Statement         *Statement         `parser:"  @@"`
	Input             *Input             `parser:"| @@"`
	Member            *Member            `parser:"| @@"`
	MetricArguments   *MetricArguments   `parser:"| @@"`
	Coordinate        *Coordinate        `parser:"| @@"`
	Knot              *Knot              `parser:"| @@"`
	Pair              *Pair              `parser:"| @@"`
	MissingMember     *MissingMember     `parser:"| @@"`
	TableMember       *TableMember       `parser:"| @@"`
	TrainedMember     *TrainedMember     `parser:"| @@"`
	ProbabilityMember *ProbabilityMember `parser:"| @@"`
}
