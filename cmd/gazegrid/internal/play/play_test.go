package play

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

const home = "http://127.0.0.1:8000"

// visitor calls the handler directly, with no network.
type visitor struct {
	*testing.T
	handler http.Handler
}

func visit(t *testing.T) visitor {
	t.Helper()
	handler, err := newHandler(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return visitor{t, handler}
}

func (v visitor) send(r *http.Request) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	v.handler.ServeHTTP(response, r)
	return response
}

// ask posts a question, or gets the path if there is none.
func (v visitor) ask(path, question string) *httptest.ResponseRecorder {
	if question == "" {
		return v.send(httptest.NewRequest(http.MethodGet, home+path, nil))
	}
	return v.send(httptest.NewRequest(http.MethodPost, home+path, strings.NewReader(question)))
}

func answerTo[Answer any](v visitor, path, question string) (answer Answer) {
	v.Helper()
	response := v.ask(path, question)
	if err := json.Unmarshal(response.Body.Bytes(), &answer); err != nil || strings.Contains(response.Body.String(), "null") {
		v.Fatalf("%s %s: %v: %s", path, question, err, response.Body)
	}
	return answer
}

func TestOnlyThePagesOwnRequestsAreAnswered(t *testing.T) {
	v := visit(t)
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:8000", "", http.StatusOK},
		{"localhost:9000", "http://localhost:9000", http.StatusOK},
		{"[::1]:8000", "http://[::1]:8000", http.StatusOK},
		{"other.example:8000", "", http.StatusForbidden},
		{"localhost.example", "http://localhost.example", http.StatusForbidden},
		{"", "", http.StatusForbidden},
		{"127.0.0.1:8000", "http://other.example", http.StatusForbidden},
		{"127.0.0.1:8000", "http://127.0.0.1:8001", http.StatusForbidden},
		{"127.0.0.1:8000", "null", http.StatusForbidden},
	} {
		for path, method := range map[string]string{"/": http.MethodGet, "/api/faces": http.MethodPost} {
			r := httptest.NewRequest(method, path, strings.NewReader(`{"eye":[0,0,5]}`))
			r.Host = c.host
			r.Header.Set("Origin", c.origin)
			if got := v.send(r).Code; got != c.want {
				t.Errorf("%s %+v: got %d", path, c, got)
			}
		}
	}
}

func TestThePageMayLoadNothingFromElsewhere(t *testing.T) {
	if policy := visit(t).ask("/", "").Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestQuestionsAreBounded(t *testing.T) {
	v := visit(t)
	const field = `{"count":100,"eye":[1,1],"range":10,"angle":90,`
	for _, c := range [][3]string{
		{"/api/field", field + `"count":100001}`, "count is 100001"},
		{"/api/field", field + `"count":-1}`, "count is -1"},
		{"/api/field", field + `"eye":[1,101]}`, "eye y is 101"},
		{"/api/field", field + `"range":1e9}`, "range is 1e+09"},
		{"/api/field", field + `"angle":180}`, "180"},
		{"/api/field", field + `"walls":["periodic","glass"]}`, `"glass" is no kind of wall`},
		{"/api/gaze", `{"eye":[1,1],"aim":[2,2],"range":5,"door":91}`, "door is 91"},
		{"/api/gaze", `{"eye":[1,1],"aim":[2,2]}`, "range is 0"},
		{"/api/gaze", `{"eye":[1,1],"aim":[-2,2],"range":5}`, "aim x is -2"},
		{"/api/faces", `{"eye":[1e999,0,0]}`, "1e999"},
		{"/api/faces", `{"eye":`, "EOF"},
	} {
		if got := v.ask(c[0], c[1]); got.Code != http.StatusBadRequest || !strings.Contains(got.Body.String(), c[2]) {
			t.Errorf("%q: got %d, %s", c, got.Code, got.Body)
		}
	}
	if got := v.ask("/api/faces", strings.Repeat(" ", longestQuestion)+"{}").Code; got != http.StatusRequestEntityTooLarge {
		t.Errorf("a long question got %d", got)
	}
}

func TestRequestsBeyondTheLimitAreTurnedAway(t *testing.T) {
	v := visit(t)
	var waiting sync.WaitGroup
	var questions []*io.PipeWriter
	for range mostRequests {
		body, question := io.Pipe()
		waiting.Go(func() { v.send(httptest.NewRequest(http.MethodPost, home+"/api/faces", body)) })
		if _, err := io.WriteString(question, "{"); err != nil { // it returns once the request is in hand
			t.Fatal(err)
		}
		questions = append(questions, question)
	}
	busy := v.ask("/", "").Code
	for _, question := range questions {
		question.Close()
	}
	waiting.Wait()
	if after := v.ask("/", "").Code; busy != http.StatusServiceUnavailable || after != http.StatusOK {
		t.Errorf("got %d while busy, and then %d", busy, after)
	}
}
