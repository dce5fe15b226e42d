package kernel

// A Model is a whole net, as one kernel runs it: a [TileNet], [ByteNet], [SumNet] or [MixedNet].
// It has a [Net] for the inputs and the rules, and computes the neurons itself. Throughout, s has room for the slots.
//
// Calls through this interface move their arguments to the heap, so only explanations make them.
type Model interface {
	// Classify returns the class of the row x, or -1 if it is invalid. It fills only the slots that it needs, as does Scores.
	Classify(x, s []float64) int

	// Scores writes each neuron's score, or NaN if the row is invalid.
	Scores(x, s, scores []float64)

	// score is Scores for slots that are filled.
	score(s, scores []float64)

	// origin returns the dendrite that sets a neuron's score, numbered on from the rules.
	origin(s []float64, neuron int) int

	// scoreBounds is given slots and their scores, and bounds on the slots. It writes a lower bound
	// on the score of class, if that is a neuron, and an upper bound on each other. It need be exact
	// only near the first, or near 0 without one, and may stop at a neuron that is above that.
	scoreBounds(class int, lower, s, upper, scores, bounds []float64)
}
