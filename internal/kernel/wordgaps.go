package kernel

// wordGaps is |p-q| for the 8 bytes of two words, summed in pairs into four lanes of 16 bits.
func wordGaps(p, q, tops, evens uint64) uint64 {
	// A byte of p-q borrows where p's is less. A borrow from below sways only equal bytes.
	d := p - q
	less := (d ^ (d^q)&(p^q)) & tops >> 7 * 255
	gaps := (p ^ less) - (q ^ less)
	return gaps&evens + gaps>>8&evens
}
