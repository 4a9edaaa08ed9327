package main

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/picture"
)

func TestFisheyeRingsAroundABall(t *testing.T) {
	inFolder(t, "ball.csv", ball)
	r := succeed(t, "fisheye ball.csv --eye 0,0,0 --rings 3 --size 100")
	expectTable(t, r.out, 0, "zenith_from,zenith_to,gap", "0,30,0", "30,60,1", "60,90,1")
	expectMention(t, r.err, "a ring is wholly dark")
}

func TestTheFisheyePictureCountsToTheReportedOpenness(t *testing.T) {
	const size = 200
	inFolder(t, "balls.csv", "x,y,z,r,lad\n3,0,4,2,1\n-2,3,3,1,\n")
	for _, walls := range []string{"a,a", "p,r"} {
		r := succeed(t, fmt.Sprint("fisheye balls.csv --eye 0,0,0 --box -6,-6,6,6 --site 50,0 -o a.png --walls ", walls, " --size ", size))
		img, err := png.Decode(strings.NewReader(contentOf(t, "a.png")))
		if err != nil {
			t.Fatal(err)
		}
		var open, all, reported float64
		var track image.Rectangle
		for pixel := range size * size {
			x, y := pixel%size, pixel/size
			if angle := math.Hypot(float64(2*x+1-size), float64(2*y+1-size)) / size * math.Pi / 2; angle < math.Pi/2 {
				red, green, _, _ := img.At(picture.FisheyeMargin+x, picture.FisheyeMargin+y).RGBA()
				open, all = open+float64(red)/0xffff*math.Sin(angle)/angle, all+math.Sin(angle)/angle
				if red != green && x == size/2 {
					track = track.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		_, summary, _ := strings.Cut(r.err, "openness ")
		if _, err := fmt.Sscanf(summary, "%f", &reported); err != nil || !(math.Abs(open/all-reported) < 2e-4) {
			t.Errorf("%s: counted %g, but %s", walls, open/all, r.err)
		}
		// At noon the sun stands from 50 - 23.4 to 50 + 23.4 degrees south of the zenith.
		if math.Abs(float64(track.Min.Y)-129.5) > 1.5 || math.Abs(float64(track.Max.Y)-181.6) > 1.5 {
			t.Errorf("%s: the track crosses the meridian at %v", walls, track)
		}
	}
}
