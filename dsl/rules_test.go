package dsl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
)

// trained is a net as a trainer prints it, with a fence at the given bound.
func trained(t *testing.T, bound string) []byte {
	return dsl.Print(parse(t, `lnn 1
input amount, age
table { label class at 3 }
let z = bytes(amount, `+bound+`*age)
inhibitory rule unknown { amount in [0, `+bound+`] }
neuron fraud { dendrite { d1(z, (1, 2)) <= 3 } }
otherwise unknown`))
}

func merge(net []byte, given, previous string) ([]byte, error) {
	text := func(name, source string) *dsl.Text {
		if source == "" {
			return nil
		}
		return &dsl.Text{Name: name, Source: []byte(source)}
	}
	rules, err := dsl.ReadRules(text("rules.lnn", given), text("old.lnn", previous))
	if err != nil {
		return nil, err
	}
	trained, err := dsl.Parse("net.lnn", net)
	if err != nil {
		return nil, err
	}
	return rules.Print(trained)
}

func addRules(t *testing.T, net []byte, rules string) string {
	t.Helper()
	text, err := merge(net, rules, "")
	require.NoError(t, err)
	return string(text)
}

func TestAddRules(t *testing.T) {
	const rules = "let unused = age\n\n# Scaled.\nlet z = 2*amount\n\n# Large sums.\nrule fraud { z >= 5000 } # audit\n"
	const copied = "# Scaled.\nlet z_2 = 2*amount\n\n# Large sums.\nrule fraud { z_2 >= 5000 }  # audit  # from --rules\n\n"
	want := func(net []byte) string { return strings.Replace(string(net), "inhibitory", copied+"inhibitory", 1) }

	first := addRules(t, trained(t, "10"), rules)
	assert.Equal(t, want(trained(t, "10")), first)
	assert.Equal(t, first, addRules(t, trained(t, "10"), "lnn 1\n"+rules))
	assert.Equal(t, want(trained(t, "20")), addRules(t, trained(t, "20"), first), "the old fence and the old z stay behind")

	class, _ := parse(t, first).Evaluate([]float64{2500, 0})
	assert.Equal(t, 0, class, "the copied rule comes before the fence")
}

func TestAddRulesKeepsTheMeaningOfAnOldLet(t *testing.T) {
	assert.Equal(t, string(trained(t, "10")), format(t, string(trained(t, "10"))))
	old := string(trained(t, "10")) + "rule fraud { z[1] >= 100 }\n"
	text := addRules(t, trained(t, "20"), old)
	assert.Contains(t, text, "let z_2 = bytes(amount, 10*age)\n\nrule fraud { z_2[1] >= 100 }\n")
}

func TestAddRulesErrorsPointIntoTheRulesFile(t *testing.T) {
	for rules, want := range map[string]string{
		"\nrule fraud { amuont >= 1 }":                     `rules.lnn:2:14: unknown name "amuont"; did you mean "amount"?`,
		"let z = age\nrule frod { z >= 1; z + q >= 1 }":    `rules.lnn:2:25: unknown name "q"`,
		"rule safe { age >= 1 }":                           `rules.lnn:1:6: unknown class "safe"; expected "fraud" or "unknown"`,
		"rule fraud { 1e300*age >= 1 }":                    "rules.lnn:1:14: this could overflow",
		"rule fraud { age = 1 }":                           "rules.lnn:1:18: expected",
		"dendrite { age >= 1 }":                            "rules.lnn:1:1: the version is missing",
		"lnn 1\ninput age, amount\nrule fraud { E2 >= 1 }": "rules.lnn:3:14: this sums all inputs",
		"lnn 1\ninput x\nneuron a { dendrite { x >= 1 } }": "rules.lnn: the file has no rule blocks",
		"amount,age\n1,2\n":                                "rules.lnn:1:1: this looks like a table",
	} {
		_, err := merge(trained(t, "10"), rules, "")
		assert.ErrorContains(t, err, want)
	}
}

// answers lists a net's class for each row.
func answers(t *testing.T, text string, rows ...[]float64) (classes []string) {
	t.Helper()
	net := parse(t, text)
	for _, row := range rows {
		class, _ := net.Evaluate(row)
		classes = append(classes, net.Classes()[class])
	}
	return classes
}

func retrain(t *testing.T, net []byte, given, previous string) string {
	t.Helper()
	text, err := merge(net, given, previous)
	require.NoError(t, err)
	require.Equal(t, string(text), format(t, string(text)))
	return string(text)
}

func TestNamedRulesBringTheirClasses(t *testing.T) {
	text := retrain(t, trained(t, "10"), "rule refer old {\nage > 90 }\nrule unknown young { age < 1 }; rule fraud huge { amount > 9 }", "")
	assert.Equal(t, []string{"fraud", "unknown", "refer"}, parse(t, text).Classes())
	assert.Equal(t, []string{"refer", "unknown", "fraud"}, answers(t, text, []float64{0, 91}, []float64{1, 0}, []float64{99, 5}))
	assert.Equal(t, 3, strings.Count(text, "# from --rules"))
	requireRefusedWhenCut(t, []byte(text))
}

func TestRetrainingKeepsOnesOwnRulesAndReplacesCopies(t *testing.T) {
	first := retrain(t, trained(t, "10"), "rule fraud { age > 90 }\nrule refer gone { age > 80 }", "")
	edited := strings.Replace(first, "inhibitory", "rule fraud mine { age < 2 }\n\ninhibitory", 1) + "rule fraud last { amount > 5 }\n"
	names := func(text string) (names []string) {
		for _, rule := range parse(t, text).Rules {
			names = append(names, rule.Name)
		}
		return names
	}
	kept := retrain(t, trained(t, "20"), "", edited)
	assert.Equal(t, []string{"", "gone", "mine", "", "last"}, names(kept))
	assert.Equal(t, kept, retrain(t, trained(t, "20"), "", kept))
	assert.Equal(t, []string{"new", "mine", "", "last"}, names(retrain(t, trained(t, "20"), "rule fraud new { age > 70 }", kept)))
	assert.Equal(t, []string{"mine", "", "last"}, names(retrain(t, trained(t, "20"), "rule fraud mine { age < 3 }", kept)))
}

func withInputs(inputs string) string {
	return "lnn 1\ninput " + inputs + "\nneuron a sum { base 0 }\n"
}

func TestOtherKeepsItsMeaning(t *testing.T) {
	const rules = "rule b listed { c in (A, other); x > 2 }\nrule d summed { x + 2*c[other] >= 3 }\nrule e excluded { c not in (other) }\n"
	old := withInputs("x, c in (A, B)") + rules
	text := retrain(t, []byte(withInputs("x, c in (A, B, N, other) otherwise unseen")), "", old)
	again := retrain(t, []byte(withInputs("x, c in (A, B, N, other, M) otherwise unseen")), "", text)
	for _, x := range []float64{0, 1, 3} {
		for code := range 6 {
			row := []float64{x, float64(code)}
			assert.Equal(t, answers(t, old, row), answers(t, text, row), row)
			assert.Equal(t, answers(t, old, row), answers(t, again, row), row)
		}
	}
}

func TestAChangeOfMeaningStopsTheMerge(t *testing.T) {
	const copied = "rule b r { c in (other) }  # from --rules"
	for _, c := range []struct{ was, rule, given, is, want string }{
		{"x missing 1", "rule b r { x > 2 }", "", "x missing 3", `old.lnn:4:12: this reads 1 where "x" is missing, and would now read 3`},
		{"x missing 1", "rule b r { x > 2 or missing; x is not missing }", "", "x missing 3", ""},
		{"x[2] missing 1", "rule b r { E2 > 2 }", "", "x[2] missing 3", `would now read 3`},
		{"x", "rule b r { x > 2 }", "", "x missing 3", ""},
		{"x", "rule b r { x > 2 }", "", "x\nmissing { sentinels (9) }", "9 has been a number and would now be a gap"},
		{"x\ntable { label y at 2; missing (\"9\") }", "rule b r { x > 2 }", "", "x\nmissing { sentinels (9) }", ""},
		{"c in (A, B) missing A", "rule b r { c in (A) }", "", "c in (B, A) missing A", ""},
		{"c in (A, B) missing A", "rule b r { c in (A) }", "", "c in (A, B) missing B", "would now read B"},
		{"c in (A, B)", "rule b r { c in (other) }", "", "c in (A)", `would now take "B" too`},
		{"c in (A, other) otherwise unseen", "rule b r { c in (other) }", "", "c in (A)", "has been a category of its own"},
		{"c in (A)", copied, "rule b r { c in (other) }", "c in (A, N)", `rules.lnn:1:18: this would no longer take "N"`},
		{"x", "rule b r { x > 2 }", "", "y", `unknown name "x"`},
	} {
		_, err := merge([]byte(withInputs(c.is)), c.given, withInputs(c.was)+c.rule)
		if c.want == "" {
			assert.NoError(t, err, c.rule)
		} else {
			assert.ErrorContains(t, err, c.want)
		}
	}
}

func TestRulesSayWhatTheyRead(t *testing.T) {
	old := withInputs("x missing 4, y, p[2], unread") + "let u = x - y\nlet v = unread\nrule b r { u > 0; d1(p, (0, 0)) < 1 }"
	rules, err := dsl.ReadRules(&dsl.Text{Source: []byte("rule b s { id > 0; x > 0 }")}, &dsl.Text{Source: []byte(old)})
	require.NoError(t, err)
	assert.Equal(t, 2, rules.Len())
	assert.Equal(t, []string{"x", "y", "p[0]", "p[1]", "id"}, rules.Reads())
	x, _ := rules.Declared("x")
	assert.Equal(t, 4.0, *x.StandIn)
	_, known := rules.Declared("id")
	assert.False(t, known)
}

func TestCheckTakesRulesAlone(t *testing.T) {
	net, alone, err := dsl.Check("rules.lnn", []byte("rule a { c in (A); x is missing }\nrule b { c[B] + x > 1 }"))
	require.NoError(t, err)
	assert.True(t, alone)
	assert.Len(t, net.Rules, 2)

	net, alone, err = dsl.Check("rules.lnn", []byte("lnn 1\nrule a { d1(z, (1, 2)) < 3; p[2] > 0; E3 > 0 }"))
	require.NoError(t, err)
	assert.True(t, alone && net == nil, "only their net knows what the vectors are")

	for text, want := range map[string]string{
		"rule a { c in (A); c > 1 }":         "is categorical",
		"rule a { x in [2, 1] }":             "this interval is empty",
		"rule a { u > 1 }\nlet u = x":        "used before it is declared",
		"rule a { x > 1 ":                    "cut short",
		"lnn 1\ninput x\nrule a r { x > 1 }": "otherwise CLASS",
	} {
		_, _, err := dsl.Check("rules.lnn", []byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestParseBlock(t *testing.T) {
	net := parse(t, withInputs("x, c in (A, B)"))
	block, err := dsl.ParseBlock("--given", "x < 18; c in (B)", net)
	require.NoError(t, err)
	assert.Equal(t, "x < 18; c in (B)", dsl.NewWording(net).Block(&block))
	_, err = dsl.ParseBlock("--given", "x < 18; c in (C)", net)
	assert.ErrorContains(t, err, `--given:1:15: "c" has no category "C"`)
}

func TestWhichRulesBringCategories(t *testing.T) {
	country := ir.Input{Name: "country", Categories: []string{"FR", "Iraq", "10115", "Germany"}}
	for text, want := range map[string][]string{
		`rule no banned { country in (IR, FR, Cuba, "10117", other); country[Cuba] >= 1 }`:  {"IR", "Cuba", "10117"},
		`rule no slips { country in (Iran, Gemrany, Germ, othr) }`:                          nil,
		`rule no { country in (Cuba) }`:                                                     nil,
		"lnn 1; input country in (Iran, Peru); rule no { country in (Iran) }; otherwise no": {"Iran"},
	} {
		rules, err := dsl.ReadRules(&dsl.Text{Source: []byte(text)}, nil)
		require.NoError(t, err)
		assert.Equal(t, want, rules.NewCategories(country), text)
	}
}
