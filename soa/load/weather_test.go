package load_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/gazegrid/gazegrid/soa/load"
)

func epwOf(perHour int, rows ...string) string {
	content := fmt.Sprintf("LOCATION,\"Delhi, New\",DL,IND,ISHRAE,421820,28.58,77.20,5.5,216\nCOMMENTS 1,x\nDATA PERIODS,1,%d,Data,Sunday, 1/ 1,12/31\n", perHour)
	for _, row := range rows {
		when, light, _ := strings.Cut(row, " ")
		content += when + ",60,?9?9,10,5,70,99000,0,0,300,500," + light + ",0,0,0\n"
	}
	return content
}

func weatherOf(ctx context.Context, content string) (*load.Weather, error) {
	open := func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
	return load.ReadWeather(ctx, "weather", load.Source{Open: open})
}

func TestWeatherIsReadAsItsMakersSaveIt(t *testing.T) {
	typical := epwOf(1, "1986,1,31,24 0,0", "1977,2,1,1 9999,12.5")
	const typicalRead = "[2000-01-31T23:00:00+05:30 2000-02-01T00:00:00+05:30] 1h0m0s [0 NaN] [0 12.5] true &{28.58 77.2 0}"
	for content, want := range map[string]string{
		typical: typicalRead,
		"\ufeff" + strings.ReplaceAll(typical, "\n", ",,,\r\n") + "\r\n":                typicalRead,
		epwOf(2, "2024,2,29,13 1,20", "2024,2,29,13 3,4"):                               "[2000-02-29T12:00:00+05:30 2000-02-29T12:30:00+05:30] 30m0s [1 3] [20 4] true &{28.58 77.2 0}",
		epwOf(1, "2020,12,31,24 1,20", "2021,1,1,1 3,4"):                                "[2020-12-31T23:00:00+05:30 2021-01-01T00:00:00+05:30] 1h0m0s [1 3] [20 4] false &{28.58 77.2 0}",
		"Time;DNI;DHI\n2025-06-01 12:00:00+02:00;800,5;-0,4\n2025-06-01T10:10Z;;-999\n": "[2025-06-01T12:00:00+02:00 2025-06-01T10:10:00Z] 10m0s [800.5 NaN] [0 NaN] false <nil>",
	} {
		w, err := weatherOf(t.Context(), content)
		if err != nil {
			t.Fatalf("%q: %v", content, err)
		}
		var starts []string
		for _, start := range w.Start {
			starts = append(starts, start.Format(time.RFC3339))
		}
		if got := fmt.Sprint(starts, w.Step, w.DNI, w.DHI, w.Typical, w.Site); got != want {
			t.Errorf("%q:\n got %s\nwant %s", content, got, want)
		}
	}
}

func TestDoubtfulWeatherIsRefusedByItsCause(t *testing.T) {
	whole := epwOf(1, "1986,1,1,12 800,120")
	for content, want := range map[string]string{
		epwOf(1):                                                       "may be cut off",
		whole[:len(whole)-8]:                                           "line 4: it has only 16 fields",
		strings.ReplaceAll(whole, ",", ";"):                            "with commas",
		epwOf(7, "1986,1,1,1 0,0"):                                     "divide 60",
		epwOf(1, "1986,1,1,0 0,0"):                                     "from 1 to 24",
		epwOf(1, "1986,2,30,1 0,0"):                                    "no day 30",
		epwOf(1, "1986,1,1,1 800,9999"):                                "every value of dhi",
		epwOf(1, "1986,1,1,1 80000,0"):                                 "line 4: dni is 80000",
		epwOf(1, "1986,1,1,1 0,0", "1986,1,1,1 0,0"):                   "more rows than the 1",
		epwOf(1, "1986,1,1,2 0,0", "1986,1,1,1 0,0"):                   "line 5: its time is not after",
		"time,dni,dhi\n2025-06-01 12:00,1,1\n":                         "with its offset",
		"time,ghi\n2025-06-01T12:00Z,1\n":                              "dni",
		"time,dni,dhi\n2025-06-01T12:00Z,1,1\n2025-06-01T12:00Z,1,1\n": "not after",
		"time,dni,dhi\n2025-06-01T00:00Z,1,1\n2025-06-02T00:00Z,1,1\n": "every three hours",
	} {
		if _, err := weatherOf(t.Context(), content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzWeather(f *testing.F) {
	f.Add(epwOf(2, "2024,2,29,13 1,20", "2024,2,29,13 3,4"))
	f.Add("time,dni,dhi\n2025-06-01T12:00Z,1,1\n")
	f.Fuzz(func(t *testing.T, content string) {
		if w, err := weatherOf(t.Context(), content); err == nil && (w.Step <= 0 || len(w.DNI) != len(w.Start) || len(w.DHI) != len(w.Start)) {
			t.Errorf("got %+v", w)
		}
	})
}
