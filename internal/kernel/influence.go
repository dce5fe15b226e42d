package kernel

// An Influence is the part that one input has in an answer.
type Influence struct {
	Input  int     // its place in the row
	Name   string  // its name in the data
	Value  float64 // its value, or the stand-in for a missing one
	Weight float64 // how much the margin falls when this input alone moves to Toward
	Toward float64 // one step of its scale away, or another category: whichever does most harm
	Radius float64 // the answer holds while each input moves by less than its own Radius
}
