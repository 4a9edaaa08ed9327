package soak

import "testing"

func TestClosedMeshesHold(t *testing.T) {
	tallies, meshes, err := Run(t.Context(), 1_600_000, 1, 0)
	if err != nil || meshes < 2*len(settings) {
		t.Fatalf("%d meshes, and the error %v", meshes, err)
	}
	for i, tally := range tallies {
		if tally.Gazes == 0 || tally.Leaks+tally.Doubles > 0 || ways[i].swept && tally.Swept() < tally.Gazes/4 {
			t.Errorf("%+v", tally)
		}
	}
}

// No other side of the mesh, and no image of it, may hide a leak.
func TestEveryWayFindsHolesInEverySetting(t *testing.T) {
	for number := range 2 * len(settings) {
		trial, err := newTrial(t.Context(), 1, number, 5)
		if err != nil {
			t.Fatal(err)
		}
		for _, way := range ways {
			if way.toSky && trial.walls[2] != absorb {
				continue
			}
			var tally Tally
			if err := way.run(t.Context(), trial, &tally); err != nil || tally.Leaks < tally.Gazes/50 {
				t.Errorf("%s at %v: %d of %d leak; error %v", way.name, trial, tally.Leaks, tally.Gazes, err)
			}
		}
	}
}
