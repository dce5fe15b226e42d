package dataset

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func fraudNet(t *testing.T) *ir.Net {
	table, _ := mustRead(t, "id,amount,age,country,member,is_fraud\n1,5.5,30,DE,TRUE,0\n2,7.5,,FR,FALSE,1\n3,2,41,DE,FALSE,1\n4,9,25,FR,TRUE,0\n", Options{Label: "is_fraud", Missing: []string{"-"}})
	return netFor(table)
}

func plainNet(names ...string) *ir.Net {
	table := &Table{Classes: []string{"a", "b"}}
	for _, name := range names {
		table.Inputs = append(table.Inputs, ir.Input{Name: name})
	}
	return netFor(table)
}

func TestColumnsAreMatched(t *testing.T) {
	fraud := fraudNet(t)
	for _, c := range []struct {
		net          *ir.Net
		text, values string
		labels       []string
	}{
		{fraud, "member,country,age,amount\nTRUE,FR,3,1.5\n", "1.5 3 2 2", nil},
		{fraud, "IS_FRAUD;Extra;AMOUNT;Age;COUNTRY;Member\n1.0;x;1,5;-;fr;yes\n", "1.5 NaN 2 2", []string{"1"}},
		{fraud, "amount,Amount,age,country,member,is_fraud\n1,2,3,Peru,0,maybe\n1,2,3,DE,0,NA\n", "1 3 0 1 1 3 1 1", []string{"maybe", ""}},
		{fraud, "9,1.5,3,FR,TRUE,0\n", "1.5 3 2 2", []string{"0"}},
		{fraud, "9,1.5,3,FR,TRUE\n", "1.5 3 2 2", nil},
		{fraud, "1.5,3,FR,TRUE\n", "1.5 3 2 2", nil},
		{fraud, "amount,age,country,member\n", "", nil},
		{plainNet("Skew", "skew"), "skew,Skew\n1,2\n", "2 1", nil},
		{plainNet("x", "y"), "y,truth,x\n1,b,2\n", "2 1", []string{"b"}},
		{plainNet("x", "y"), "1 2 b\n", "1 2", []string{"b"}},
		{plainNet("x"), "x\n1,5\n2\n", "1.5 2", nil},
		{plainNet("x (cm)"), "X （cm）\n1\n", "1", nil},
		{fraud, "country,amount,age,member,Class\nDE,1,2,0,1\nTotal,1,2,,\n", "1 2 1 1", []string{"1"}},
		{plainNet("x"), "1.234\n2\n", "1.234 2", nil},
		{plainNet("0", "1"), "1,0\n5,6\n", "6 5", nil},
		{plainNet("0", "1"), "1,1\n1,0\n", "1 1 1 0", nil},
	} {
		rows, err := stream(c.text, c.net, Options{})
		if assert.NoError(t, err, c.text) {
			assert.Empty(t, rows.Faults, c.text)
			assert.Equal(t, c.values, printed(rows.Values), c.text)
			assert.Equal(t, c.labels, rows.Labels, c.text)
		}
	}
}

func TestMismatchesAreNamed(t *testing.T) {
	for _, c := range []struct {
		net        *ir.Net
		text, want string
	}{
		{fraudNet(t), "amount,age,member\n1,2,TRUE\n", `f:1: no column for the input "country"`},
		{fraudNet(t), "amonut_,age,contry,member,amount\n1,2,DE,TRUE,1\n", `no column for the input "country"; the file has "contry"`},
		{plainNet("x", "y"), "x,y,x\n1,2,3\n", `f:1:3: column "x" appears twice, as columns 1 and 3`},
		{plainNet("ab", "y"), "AB,y,Ab\n1,2,3\n", `column "ab" appears twice`},
		{plainNet("Skew", "skew"), "SKEW,z\n1,2\n", "spell it exactly"},
		{plainNet("Skew", "skew"), "skew,z\n1,2\n", `no column for the input "Skew"`},
		{plainNet("x", "y"), "p,q\n1,2\n", `no column for the input "x", "y"`},
		{plainNet("x", "y"), "7,1,2\n", "the file has 3 columns and no header, but the net has 2 inputs"},
		{fraudNet(t), "9,1,1.5,FR,TRUE,2.5\n", "f:1:6: without a header this column stands in the label's place"},
		{fraudNet(t), "1.5,3,FR,TRUE,\n", "in two ways"},
		{plainNet("x", "y"), "", "the file is empty"},
	} {
		_, err := stream(c.text, c.net, Options{})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestFaultyRowsAreInvalidAndTheOthersGoOn(t *testing.T) {
	net := fraudNet(t)
	rows, err := stream("amount,age,country,member\n,1,DE,TRUE\n1,old,DE,TRUE\n1,1e101,DE,TRUE\n1,1,?,TRUE\n1,1\n1,,DE,TRUE\n", net, Options{})
	require.NoError(t, err)
	var faults []string
	for i, fault := range rows.Faults {
		_, valid := net.Sources(rows.Row(fault.Row))
		assert.False(t, valid)
		assert.Equal(t, i, fault.Row)
		message, _, _ := strings.Cut(fault.Err.Error(), ";")
		faults = append(faults, message)
	}
	assert.Equal(t, []string{
		`f:2:1: column "amount" has a missing value (""), and the net has no stand-in for it`,
		`f:3:2: "old" in column "age" is not a number`,
		`f:4:2: 1e+101 in column "age" is beyond the limit of ±1e100`,
		`f:5:3: column "country" has a missing value ("?"), and the net has no stand-in for it`,
		`f:6: this row has 2 cells, but the header has 4`,
	}, faults)
	assert.Equal(t, "1 NaN 1 2", printed(rows.Row(5)))
}

type failingWorker struct{ commits *int }

func (failingWorker) Work(*Rows) {}

func (w failingWorker) Commit(*Rows) error {
	*w.commits++
	return errors.New("disk full")
}

func TestAFailedCommitIsTheLast(t *testing.T) {
	r, err := NewReader("f", strings.NewReader(lines("x", 200_000, func(i int) string { return fmt.Sprint(i) })), plainNet("x"), Options{})
	require.NoError(t, err)
	commits := 0
	assert.EqualError(t, r.Each(func() Worker { return failingWorker{&commits} }), "disk full")
	assert.Equal(t, 1, commits)
}
