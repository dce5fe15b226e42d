package csvout

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAppendRowKeepsTextAsText(t *testing.T) {
	line := AppendRow(nil, "plain", "=1+1", "@sum", "+a", " -x", "\tx", "-1", "+2.5e3", "-", "a,b", `say "hi"`, "a;=b", "", "＝1", "＋a", "－a", "＠a", "－")
	assert.Equal(t, "plain,'=1+1,'@sum,'+a,' -x,\"'\tx\",-1,+2.5e3,-,\"a,b\",\"say \"\"hi\"\"\",\"a;=b\",\"\",'＝1,'＋a,'－a,'＠a,－\n", string(line))
}
