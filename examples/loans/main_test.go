package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func post(body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	serve(response, httptest.NewRequest("POST", "/decide", strings.NewReader(body)))
	return response
}

// apply posts a sound application with some of its values changed.
func apply(t *testing.T, changes string) string {
	t.Helper()
	var application map[string]json.RawMessage
	const sound = `{"age": 40, "income": 90000, "debt": 2000, "amount": 8000, "years_employed": 9, "late_payments": 0, "home": "own"}`
	require.NoError(t, json.Unmarshal([]byte(sound), &application))
	require.NoError(t, json.Unmarshal([]byte(changes), &application))
	body, err := json.Marshal(application)
	require.NoError(t, err)
	return post(string(body)).Body.String()
}

func TestRulesGiveTheirCodes(t *testing.T) {
	for changes, want := range map[string]string{
		`{}`:                                   `{"decision": "approve"}`,
		`{"age": 18}`:                          `{"decision": "approve"}`,
		`{"years_employed": null}`:             `{"decision": "approve"}`,
		`{"age": 17}`:                          `{"decision": "decline", "code": "underage"}`,
		`{"age": 17, "income": null}`:          `{"decision": "refer", "code": "incomplete"}`,
		`{"debt": 43401}`:                      `{"decision": "decline", "code": "unaffordable"}`,
		`{"amount": 40001, "home": "a barge"}`: `{"decision": "refer", "code": "large_unsecured"}`,
	} {
		assert.JSONEq(t, want, apply(t, changes), changes)
	}
}

func TestTheScorecardGivesItsReasons(t *testing.T) {
	var v verdict
	require.NoError(t, json.Unmarshal([]byte(apply(t, `{"late_payments": 5, "years_employed": 0, "home": "rent"}`)), &v))
	assert.Equal(t, "decline", v.Decision.String())
	assert.Equal(t, "low_score", v.Code)
	require.NotEmpty(t, v.Reasons)
	assert.Contains(t, v.Reasons[0], "late_payments")
}

func TestBadRequestsGetNoDecision(t *testing.T) {
	assert.Equal(t, http.StatusUnprocessableEntity, post(`{}`).Code)
	assert.Equal(t, http.StatusBadRequest, post(`{"income": "plenty"}`).Code)
}
