package csvout

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAppendRowKeepsTextAsText(t *testing.T) {
	line := AppendRow(nil, "plain", "=1+1", "@sum", "+a", " -x", "\tx", "-1", "+2.5e3", "-", "a,b", `say "hi"`, "a;=b", "", "＝1", "＋a", "－a", "＠a", "－")
	assert.Equal(t, "plain,'=1+1,'@sum,'+a,' -x,\"'\tx\",-1,+2.5e3,-,\"a,b\",\"say \"\"hi\"\"\",\"a;=b\",\"\",'＝1,'＋a,'－a,'＠a,－\n", string(line))
}

func TestKeysStayUnlessTheyCouldRun(t *testing.T) {
	for text, want := range map[string]string{
		"007": "007", "-7f3a": "-7f3a", "@anna": "@anna", "+49 (30) 1234": "+49 (30) 1234",
		"=A1": "'=A1", "@SUM(A1)": "'@SUM(A1)", "-2+cmd|x!A0": "'-2+cmd|x!A0",
	} {
		assert.Equal(t, want, string(AppendKey(nil, text)))
	}
}
