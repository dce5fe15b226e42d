package dsl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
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
