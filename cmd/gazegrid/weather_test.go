package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestWeatherGivesEnergyInEitherUnit(t *testing.T) {
	inFolder(t, "s.csv", "x,y,z,r\n50,50,0,1\n", "eyes.csv", "x,y,z\n0,0,5\n",
		"w.csv", "time,dni,dhi\n2025-03-20T09:00Z,0,100\n2025-03-20T10:00Z,,\n2025-03-20T11:00Z,0,150\n")
	const line = "sky s.csv --eyes eyes.csv --sky sun --site 0,0 --weather w.csv"
	got := succeed(t, line)
	expectTable(t, got.out, 1e-5, "x,y,z,sun,sun_hours,direct_mj,diffuse_mj,reflected_mj,total_mj,global", "0,0,5,1,3,0,0.9,0,0.9,1")
	expectMention(t, got.err, "no value for 1 hour of daylight")
	expectTable(t, succeed(t, line+" --units kwh --to 2025-03-20T09:30Z --from 2025-03-20T09:00Z").out, 1e-5,
		"x,y,z,sun,sun_hours,direct_kwh,diffuse_kwh,reflected_kwh,total_kwh,global", "0,0,5,1,0.5,0,0.05,0,0.05,1")
}

// dullDays is weather of 100 W/m² from the sky by day and night, from 20 March.
func dullDays(days int) string {
	table := "time,dni,dhi\n"
	for hour := range 24 * days {
		table += fmt.Sprintf("2025-03-%dT%02d:00+01:00,0,100\n", 20+hour/24, hour%24)
	}
	return table
}

const dull = " --sky sun --site 0,15 --weather w.csv --diffuse isotropic --units kwh --albedo 0.4"

func TestEachEyeHasARowForEachInterval(t *testing.T) {
	inFolder(t, "ball.csv", ball, "w.csv", dullDays(2), "eyes.csv", "x,y,z,nx,ny,nz,id\n90,0,5,0,0,-1,down\n90,0,5,0,0,1,up\n")
	expectTable(t, succeed(t, "sky ball.csv --eyes eyes.csv --each day"+dull).out, 0.02,
		"x,y,z,sun,sun_hours,direct_kwh,diffuse_kwh,reflected_kwh,total_kwh,global,id,time",
		"90,0,5,0,12,0,0,0.96,0.96,0.4,down,2025-03-20T00:00:00+01:00", "90,0,5,0,12,0,0,0.96,0.96,0.4,down,2025-03-21T00:00:00+01:00",
		"90,0,5,1,12,0,2.4,0,2.4,1,up,2025-03-20T00:00:00+01:00", "90,0,5,1,12,0,2.4,0,2.4,1,up,2025-03-21T00:00:00+01:00")
}

// Seven days of hours are too many to have parts of their own.
func TestAPanelsBackGetsTheGroundsLightInEveryHour(t *testing.T) {
	inFolder(t, "panel.csv", "x,y,z,nx,ny,nz,r\n0,0,50,0,0,1,1\n", "w.csv", dullDays(7), "o.csv", "group,band,reflectance\n*,b,0.25\n")
	rows := strings.Split(strings.TrimSpace(succeed(t, "absorb panel.csv --box=-9,-9,0,9,9,51 --each hour --optics o.csv --directions 64"+dull).out), "\n")
	var names, noon []string
	for i, name := range strings.Split(rows[0], ",") {
		if strings.Contains(name, "total") || name == "time" {
			names, noon = append(names, name), append(noon, strings.Split(rows[1+60], ",")[i])
		}
	}
	expectTable(t, fmt.Sprintf("%s,rows\n%s,%d", strings.Join(names, ","), strings.Join(noon, ","), len(rows)-1), 0.002,
		"front_total_kwh,back_total_kwh,intercepted_total_kwh,time,front_total_kwh_b,back_total_kwh_b,absorbed_total_kwh_b,rows",
		"0.1,0.04,0.44,2025-03-22T12:00:00+01:00,0.1,0.04,0.33,168")
}

func TestARasterHasALayerForEachInstant(t *testing.T) {
	inFolder(t, "ball.csv", ball)
	succeed(t, "sky ball.csv --map 1 --extent=-0.25,-0.5,2.75,1.5 --box=-5,-5,0,5,5,5 --sky sun --site 0,0 -o a.asc -o a.tif"+
		" --time 2025-03-20T12:07Z --time 2025-03-20T15:07Z --time 2025-03-20T23:00Z")
	for name, want := range map[string]string{
		"a.asc": "\n0 1 1\n", "a_sun_2025-03-20T1507Z.asc": "\n1 0 0\n", "a_sun_2025-03-20T2300Z.asc": "0 0 0\n0 0 0\n",
	} {
		expectMention(t, contentOf(t, name), want)
	}
	expectMention(t, contentOf(t, "a.tif"), `sample="2" role="description">sun_2025-03-20T2300Z`)
}
