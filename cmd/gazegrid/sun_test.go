package main

import (
	"fmt"
	"strings"
	"testing"
)

// The example in Reda and Andreas, Solar Position Algorithm for Solar Radiation Applications,
// before refraction.
func TestTheSunStandsWhereNRELHasIt(t *testing.T) {
	const site, place = "sun --site 39.742476,-105.1786 ", ",194.340,50.128"
	expectTable(t, succeed(t, site+"--time 2003-10-17T12:30:30-07:00 --time 2003-10-17t19:30:30z").out, 0.01,
		"time,azimuth,zenith", "2003-10-17T12:30:30-07:00"+place, "2003-10-17T19:30:30Z"+place)
	rows := strings.Split(succeed(t, site+"--from 2003-10-17T12:00-0700 --to 2003-10-17T13:30-07 --every 30m30s").out, "\n")
	expectTable(t, rows[2], 0.01, "2003-10-17T12:30:30-07:00"+place)
	if len(rows) != 5 {
		t.Errorf("want a header and three rows: %q", rows)
	}
}

func TestTheSunAsASky(t *testing.T) {
	radiation := "month,Hrad,DGratio\n"
	for month := 1; month <= 12; month++ {
		radiation += fmt.Sprintf("%d,%d,0.25\n", month, 10*month)
	}
	inFolder(t, "ball.csv", ball, "above.csv", "x,y,z\n0,0,3\n", "below.csv", "x,y,z\n0,0,0\n", "year.csv", radiation)
	const open = "sky ball.csv --eyes above.csv --sky sun,svf "

	// Seasons on the equator have 12 hours of sun a day.
	expectTable(t, succeed(t, open+"--site 0,0 --from 2024-12-01T00:00Z --to 2025-02-01T00:00Z --radiation year.csv").out, 0.3,
		"x,y,z,sun,sun_hours,direct_mj,diffuse_mj,total_mj,global,svf", "0,0,3,1,744,97.5,32.5,130,1,1")
	for _, year := range []string{"", "--from 2022-07-01T00:00+09:00", "--to 2022-07-01T00:00+09:00"} {
		expectTable(t, succeed(t, open+"--site 0,140 "+year).out, 1, "x,y,z,sun,sun_hours,svf", "0,0,3,1,4380,1")
	}

	// In clear air the ball takes sin 30° of the equinox's light, and 4 of its hours.
	r := succeed(t, "sky ball.csv --eyes below.csv --sky sun --site 0,0 --from 2025-03-20T00:00Z --to 2025-03-21T00:00Z --clearness 1")
	expectTable(t, r.out, 0.02, "x,y,z,sun,sun_hours", "0,0,0,0.5,8")

	r = succeed(t, open+"--site -80,0 --from 2025-06-01T00:00Z --to 2025-07-01T00:00Z")
	expectTable(t, r.out, 0, "x,y,z,sun,sun_hours,svf", "0,0,3,0,0,1")
	expectMention(t, r.err, "no direct light")
}

func TestRefusalsOfLightStudiesNameTheirCause(t *testing.T) {
	inFolder(t, "ball.csv", ball, "year.csv", "month,Hrad,DGratio\n")
	const sun, winter = "sky ball.csv --map 1 --sky sun ", "--from 2025-11-01T00:00Z --to 2025-03-01T00:00Z"
	for line, cause := range map[string]string{
		"sun --site 1,2 --time 2025-06-21T12:00:00": "such as 2025-06-21T12:00:00+02:00",
		"sun --site 1,2":                                      "say when",
		"sun --site 1 --time 2025-06-21T12:00Z":               "a latitude and a longitude",
		"sun --site 1,2 " + winter:                            "after --from",
		sun:                                                   "needs --site",
		sun + "--site 100,0":                                  "latitude is 100",
		sun + "--site 1,2 --from 2025-05-01":                  "with its offset",
		sun + "--site 1,2 " + winter:                          "ends in the next year",
		sun + "--site 1,2 --clearness 0":                      "--clearness",
		sun + "--site 1,2 --radiation year.csv -o year.csv":   "it is an input",
		"sky ball.csv --map 1 --north 10":                     "go with --sky sun",
		"absorb ball.csv --sky openness":                      "svf is the uniform sky",
		"absorb ball.csv --samples -1":                        "--samples",
		"absorb ball.csv --by tree":                           "--by",
		"fisheye ball.csv --eye 0,0":                          "--eye X,Y,Z",
		"fisheye ball.csv --eye 0,0,0 --rings 0":              "--rings",
		"fisheye ball.csv --eye 0,0,0 --lai-to 5":             "--lai-to",
		"fisheye ball.csv --eye 0,0,0 --to 2025-03-01T00:00Z": "need --site",
		"fisheye ball.csv --eye 5,0,0 --box -1,-1,1,1":        "outside the box",
	} {
		if got := launch(t.Context(), line); got.status == 0 || !strings.Contains(got.err, cause) || got.out != "" {
			t.Errorf("%s: got %+v, want %q", line, got, cause)
		}
	}
}
