package load_test

import (
	"context"
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

// lasOf has a leaf, the ground, noise and a withheld point, each with two extra bytes. Keys, if any, are GeoTIFF's.
func lasOf(minor, format byte, keys ...uint16) string {
	order, headerSize := binary.LittleEndian, []int{227, 227, 227, 235, 375}[minor]
	size := []int{20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67}[format] + 2
	file := make([]byte, headerSize)
	put := func(at int, values ...any) { copy(file[at:], appendLittle(nil, values...)) }
	copy(file, "LASF")
	file[24], file[25] = 1, minor
	put(104, format, uint16(size), uint32(4))
	put(131, []float64{0.01, 0.01, 0.001, 500000, 5e6, 0, 500001, 499999, 5e6 + 2, 5e6, 30, -1})
	if format >= 6 {
		put(107, uint32(0))
		put(247, uint64(4))
	}
	if keys != nil {
		put(100, uint32(1))
		file = appendLittle(file, uint16(0), []byte("LASF_Projection\x00"), uint16(34735), uint16(2*len(keys)), [32]byte{}, keys)
	}
	file = append(file, 0xdd, 0xcc) // as LAS 1.0 has before the points
	put(94, uint16(headerSize), uint32(len(file)))
	for i, class := range []byte{5, 2, 7, 1} {
		point, atTime := make([]byte, size), 20
		copy(point, appendLittle(nil, []int32{100 - 200*int32(i), 200, 30000 - 31000*int32(i)}))
		if point[14], point[15] = 1|3<<3, class|byte(i/3)<<7; format >= 6 {
			point[14], point[15], point[16], atTime = 1|3<<4, byte(i/3)<<2, class, 22
		}
		if format != 0 && format != 2 {
			order.PutUint64(point[atTime:], math.Float64bits(7.5+float64(i)))
		}
		file = append(file, point...)
	}
	return string(file)
}

type scanned struct {
	At      []soa.Vec
	Kind    []soa.ReturnKind
	OfPulse []uint8
	Times   []float64
	Code    int
}

func scanOf(ctx context.Context, content string) (got scanned, err error) {
	scan, err := load.OpenScan(ctx, "scan", sourceOf(map[string]string{"scan": content}))
	if err != nil {
		return got, err
	}
	defer scan.Close()
	got.Code = scan.CoordinateSystem.EPSG()
	err = scan.Each(ctx, func(r *soa.Returns, times []float64) error {
		for row := range r.Len() {
			got.At = append(got.At, r.At.At(row))
		}
		got.Kind, got.OfPulse, got.Times = append(got.Kind, r.Kind...), append(got.OfPulse, r.NumberOfReturns...), append(got.Times, times...)
		return nil
	})
	return got, err
}

func mustScan(t *testing.T, content string) scanned {
	t.Helper()
	got, err := scanOf(t.Context(), content)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestEveryVersionAndFormatOfLASGivesTheSameReturnsAsATable(t *testing.T) {
	want := scanned{[]soa.Vec{vec(500001, 5e6+2, 30), vec(499999, 5e6+2, -1)}, []soa.ReturnKind{soa.LeafReturn, soa.GroundReturn}, []uint8{3, 3}, []float64{7.5, 8.5}, 0}
	expect(t, want, mustScan(t, "X,Y,Z,GpsTime,NumberOfReturns,Classification\n500001,5000002,30,7.5,3,5\n499999,5000002,-1,8.5,3,2\n0,0,0,9,1,18\n"))
	for minor, formats := range []byte{2, 2, 4, 6, 11} {
		for format := range formats {
			want := want
			if format == 0 || format == 2 {
				want.Times = nil
			}
			expect(t, want, mustScan(t, lasOf(byte(minor), format)))
			expect(t, want, mustScan(t, gzipped(lasOf(byte(minor), format))))
		}
	}
}

func TestAScanKeepsItsSystemAndHasOneUnit(t *testing.T) {
	got := mustScan(t, lasOf(2, 1, 1, 1, 0, 3, 1024, 0, 1, 1, 3072, 0, 1, 26917, 4099, 0, 1, 9002))
	expect(t, []any{26917, 30 * 0.3048}, []any{got.Code, got.At[0].Z})
}

func TestFaultyScansAreRefusedByTheirCause(t *testing.T) {
	sound := lasOf(2, 1)
	changed := func(at int, to string) string { return sound[:at] + to + sound[at+len(to):] }
	packed := gzipped(sound)
	for content, want := range map[string]string{
		sound[:100]:                             "scan: the file is cut short within its header",
		sound[:228]:                             "cut short before its first point",
		sound[:len(sound)-1]:                    "scan: the file is cut short after 3 of its 4 points",
		packed[:len(packed)-20]:                 "cut short",
		changed(104, "\x81"):                    "laszip -i IN.laz -o OUT.las",
		changed(104, "\x0b"):                    "of format 11",
		changed(105, "\x05"):                    "damaged",
		changed(107, "\x00"):                    "counts no points",
		changed(131, strings.Repeat("\x00", 8)): "its scales",

		lasOf(2, 1, 1, 1, 0, 2, 1024, 0, 1, 2, 2048, 0, 1, 4326): "in degrees",
		city:                       "a scan is LAS or a table of points",
		"x,y,z,end\n1,2,3,never\n": `line 2: end is "never"`,
	} {
		_, err := scanOf(t.Context(), content)
		expectError(t, err, want)
	}
}

func TestATrajectoryIsFollowedBetweenItsRows(t *testing.T) {
	path, err := readSaved(t, load.ReadTrajectory, "Time,Easting,Northing,Z\n20,10,0,8\n10,0,0,4\n10,0,0,4\n")
	if err != nil {
		t.Fatal(err)
	}
	for time, want := range map[float64][]any{10: {vec(0, 0, 4), true}, 12.5: {vec(2.5, 0, 5), true}, 9: {soa.Vec{}, false}, 21: {soa.Vec{}, false}, math.NaN(): {soa.Vec{}, false}} {
		at, known := path.Where(time)
		expect(t, want, []any{at, known})
	}
	expectRefusals(t, load.ReadTrajectory, map[string]string{"t,x,y,z\n1,0,0,0\n1,5,0,0\n": "line 3: the scanner is in two places"})
}

func TestATableOfVoxelsIsABlock(t *testing.T) {
	want := []soa.VoxelBlock{{Low: vec(0, 10, 0), Cell: vec(2, 2, 2), NX: 4, NY: 1, NZ: 2, LAD: []float64{1, 0, 0, 3, 0, 2, 0, 0}}}
	expect(t, want, mustReadScene(t, load.Options{}, "x,y,z,lad\n1,11,1,1\n3,11,3,2\n7,11,1,3\n5,11,1,NA\n").VoxelBlocks)
	expect(t, vec(2, 1, 3), mustReadScene(t, load.Options{}, "x,y,z,lad,cell_x,cell_y,cell_z\n1,1,1,1,2,1,3\n").VoxelBlocks[0].Cell)
	expectRefused(t, "a.csv", map[string]string{
		"x,y,z,lad\n1,1,1,1\n":                         "all voxels have one x, so their side is not known",
		"x,y,z,lad\n1,1,1,1\n2,3,1,1\n":                "all voxels have one z",
		"x,y,z,lad\n1,1,1,1\n2,2,2,1\n1,1,1,2\n":       "line 4: the voxel is listed twice",
		"x,y,z,lad\n0,1,1,1\n1,2,2,1\n2.5,1,1,2\n":     "line 3: x is 1, which is no whole number of voxels",
		"x,y,z,lad\n0,0,0,1\n1,1,1,1\n999,999,999,2\n": "line 4: the voxels are spread over more than",
	})
}

func FuzzScansAreFinite(f *testing.F) {
	for _, seed := range []string{lasOf(0, 0), lasOf(4, 6), lasOf(2, 3, 1, 1, 0, 1, 3072, 0, 1, 26917), gzipped(lasOf(2, 1)), "x,y,z,end,class\n1,2,3,top,2\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		got, _ := scanOf(t.Context(), content)
		if len(got.Kind) != len(got.At) || len(got.OfPulse) != len(got.At) || len(got.Times) != 0 && len(got.Times) != len(got.At) {
			t.Errorf("the columns differ in length: %v", got)
		}
		for _, at := range got.At {
			if math.IsNaN(at.X) || math.IsNaN(at.Y) || math.IsNaN(at.Z) {
				t.Errorf("a return is at %v", at)
			}
		}
	})
}
