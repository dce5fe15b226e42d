package boost

// A goal says when a student has learned enough.
type goal struct {
	dendrites  int     // at the most
	divergence float64 // that is close enough
	worth      float64 // the fall in divergence that pays for one more dendrite
}

const (
	maxRounds = 100
	patience  = 4 // rounds that do not pay, before growth ends

	// If so few dendrites leave so little of what the teacher knows, the rest is its noise.
	handful          = 12
	handfulRemainder = 0.015
)

// grow adds dendrites, and drops those that later ones make needless, until it reaches the goal.
func (s *student) grow(g goal, progress func(done float64)) {
	// A net is better for being chosen from a larger one, and a small net from several.
	limit, returns := g.dendrites+min(g.dendrites+30, 100+g.dendrites/10), min(1000/(g.dendrites+50), 4)
	first := s.divergence()
	last, refreshed, pruned, idle := first, first, 0, 0
	for round := 0; round < maxRounds && last > g.divergence && idle < patience && s.ctx.Err() == nil; round++ {
		before := s.size()
		bar := s.round(limit)
		now := s.divergence()
		// Inputs that matter only together, as on a chessboard, gain nothing at first.
		searching := now > 30*g.divergence && s.size() < 200
		if idle++; searching || last-now > g.worth*float64(max(s.size()-before, 1)) {
			idle = 0
		}
		last = now
		progress(float64(s.size()) / float64(limit))
		grown := s.size()
		full := grown >= limit
		if full && returns == 0 {
			break
		}
		if noise := handfulRemainder * min(first, 2*s.entropy); s.size() <= handful && now < noise {
			g.worth = max(g.worth, noise/6)
			s.refit(2)
			s.refresh()
			break
		}
		if full {
			s.prune(0, g.dendrites)
			pruned, returns = s.size(), returns-1
		} else if s.size() > pruned*8/5 || s.hasWrongSign() {
			s.prune(keepShare*bar, limit)
			pruned = s.size()
		}
		if s.size() < grown {
			last = s.divergence()
		}
		// The curvature hardly changes once the student is near its teacher. If pruning takes it away
		// again, the Hessian is too flat: that would inflate the gains, and so the bar.
		if last > 2*refreshed || last < refreshed/2 && (last > s.entropy/12 || s.size() < 100) {
			s.refresh()
			refreshed = last
		}
	}
	s.settle(2*g.worth*sum(s.weights), g.dendrites)
}

// settle prunes to the bar and the limit, and gives the dendrites that are left their best weights.
func (s *student) settle(bar float64, limit int) {
	s.prune(bar, limit)
	if s.size() < 300 {
		s.refresh()
	}
	s.refit(3)
	if s.hasWrongSign() {
		s.prune(0, limit)
	}
}
