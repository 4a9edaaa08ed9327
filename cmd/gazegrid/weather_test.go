package main

import "testing"

func TestWeatherGivesEnergyInEitherUnit(t *testing.T) {
	inFolder(t, "s.csv", "x,y,z,r\n50,50,0,1\n", "eyes.csv", "x,y,z\n0,0,5\n",
		"w.csv", "time,dni,dhi\n2025-03-20T09:00Z,0,100\n2025-03-20T10:00Z,,\n2025-03-20T11:00Z,0,150\n")
	const line = "sky s.csv --eyes eyes.csv --sky sun --site 0,0 --weather w.csv"
	got := succeed(t, line)
	expectTable(t, got.out, 1e-5, "x,y,z,sun,sun_hours,direct_mj,diffuse_mj,total_mj,global", "0,0,5,1,3,0,0.9,0.9,1")
	expectMention(t, got.err, "no value for 1 hour of daylight")
	expectTable(t, succeed(t, line+" --units kwh --to 2025-03-20T09:30Z --from 2025-03-20T09:00Z").out, 1e-5,
		"x,y,z,sun,sun_hours,direct_kwh,diffuse_kwh,total_kwh,global", "0,0,5,1,0.5,0,0.05,0.05,1")
}
