package kernel

import "sync"

// Scratch lends room for slots that are too many for the stack. Each user has one, of one size.
type Scratch struct{ pool sync.Pool }

// Borrow returns room for n floats.
func (s *Scratch) Borrow(n int) *[]float64 {
	if room, ok := s.pool.Get().(*[]float64); ok {
		return room
	}
	room := make([]float64, n)
	return &room
}

// Return gives room back.
func (s *Scratch) Return(room *[]float64) { s.pool.Put(room) }
