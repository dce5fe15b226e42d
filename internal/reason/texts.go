package reason

// Texts is a list of strings, which as one string is static data however long the list is.
type Texts struct {
	Joined string
	Ends   []int32 // empty if all the strings are
}

// At returns string i.
func (t *Texts) At(i int) string {
	switch {
	case len(t.Ends) == 0:
		return ""
	case i == 0:
		return t.Joined[:t.Ends[0]]
	}
	return t.Joined[t.Ends[i-1]:t.Ends[i]]
}
