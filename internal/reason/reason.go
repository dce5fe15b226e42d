package reason

// A Reason is one thing about a row that counts for or against an answer.
type Reason struct {
	Text   string  // in the inputs' own words, such as "age < 25" or "income is low"
	Name   string  // of the rule or dendrite, if it has one
	Weight float64 // what it adds to the answer's lead, or takes from it
}
