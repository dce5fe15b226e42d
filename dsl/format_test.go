package dsl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFormat(t *testing.T) {
	const messy = `

  # Top.  
lnn   1
input x ,weight missing - 3,
c in( A,B ),p [ 2 ]



membership[ - 1,0 ]
probabilities{offset a - 1.50}
let z=bytes ( # opens
x-3,   # first
		# own line
-2 * x
+p[0]
)
neuron a any{

dendrite{x -3>=-1;excite -x weight - 1}#one
	dendrite {  # two
 E1 (z) in[ - inf,1 ]# three
 weight -
 x <= 1
 x >= 0; -weight -1 <= 0

 }
}`
	const tidy = `# Top.
lnn 1
input x, weight missing -3,
  c in (A, B), p[2]

membership [-1, 0]
probabilities { offset a -1.50 }
let z = bytes(  # opens
  x - 3,        # first
  # own line
  -2*x
    + p[0]
)
neuron a any {
  dendrite { x - 3 >= -1; excite -x weight -1 }  #one
  dendrite {                                     # two
    E1(z) in [-inf, 1]                           # three
    weight -
      x <= 1
    x >= 0; -weight - 1 <= 0
  }
}
`
	assert.Equal(t, tidy, format(t, messy))
	assert.Equal(t, tidy, format(t, tidy))
}

func TestFormatNeedsOnlySyntax(t *testing.T) {
	assert.Equal(t, "rule a { unknown >= 1 }\n", format(t, "rule a{unknown>=1}"))
}
