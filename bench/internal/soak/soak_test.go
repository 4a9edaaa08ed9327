package soak

import "testing"

func TestClosedMeshesHold(t *testing.T) {
	scores, meshes, err := Run(t.Context(), 1_900_000, 1, 0)
	if err != nil || meshes < 2*len(settings) {
		t.Fatalf("%d meshes, and the error %v", meshes, err)
	}
	for i, score := range scores {
		if score.Gazes == 0 || score.Leaks+score.Doubles > 0 || ways[i].swept && score.Swept() < score.Gazes/4 {
			t.Errorf("%+v", score)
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
			var score Score
			if err := way.run(t.Context(), trial, &score); err != nil || score.Leaks < score.Gazes/50 {
				t.Errorf("%s at %v: %d of %d leak; error %v", way.name, trial, score.Leaks, score.Gazes, err)
			}
		}
	}
}
