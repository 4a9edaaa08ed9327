package geotiff

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/klauspost/compress/zstd"

	"github.com/gazegrid/gazegrid/soa/load/internal/crs"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

func read(t *testing.T, content string, beside raster.Sidecars) (*raster.Raster, Keys, error) {
	return Read(t.Context(), strings.NewReader(content), beside, raster.Want{})
}

func expectTheRaster(t *testing.T, name, content string, beside raster.Sidecars) {
	t.Helper()
	want := &raster.Raster{West: 100, North: 200, CellX: 2, CellY: 4, Cols: 3, Rows: 2, Values: []float64{-2, 1, 1, 4, math.NaN(), 2}}
	got, _, err := read(t, content, beside)
	if diff := cmp.Diff(want, got, cmpopts.EquateNaNs(), cmpopts.IgnoreUnexported(*want), cmpopts.IgnoreFields(*want, "Warnings", "HeightUnit")); err != nil || diff != "" {
		t.Errorf("%s: %v\n%s", name, err, diff)
	}
}

func TestEverySpellingGivesOneRaster(t *testing.T) {
	for name, content := range spellings {
		expectTheRaster(t, name, content, raster.Sidecars{})
	}
}

const (
	worldFile = "2\r\n0\r\n0\r\n-4,0\r\n101\r\n198\r\n"
	auxFile   = `<PAMDataset><GeoTransform>100, 2, 0, 200, 0, -4</GeoTransform><PAMRasterBand band="2"><Scale>3</Scale></PAMRasterBand>
		<PAMRasterBand band="1"><NoDataValue>7.0E+00</NoDataValue><Scale>0.5</Scale><Offset>-2</Offset></PAMRasterBand></PAMDataset>`
)

func TestFilesBesideARasterAreObeyed(t *testing.T) {
	expectTheRaster(t, "world file", file(little, tags{tagTiePoints: ""}, plain), raster.Sidecars{World: worldFile})
	expectTheRaster(t, "tags before a world file", file(little, nil, plain), raster.Sidecars{World: "1 0 0 -1 0 0"})
	expectTheRaster(t, "mask", file(little, nil, unmasked), raster.Sidecars{Mask: file(big, nil, "....\x00.")})
	expectTheRaster(t, "aux", file(little, placedBy(1, 0, 0, 0, 1, 0), "\x00\x06\x06\x0c\x07\x08"), raster.Sidecars{Aux: auxFile})
	for want, beside := range map[string]raster.Sidecars{
		"world file beside it is not six": {World: "2 0 0 -4"},
		".aux.xml beside it is damaged":   {World: worldFile, Aux: auxFile[:30]},
		"its mask: it has 2 by 2 cells":   {World: worldFile, Mask: file(big, tags{tagWidth: one(2)}, "....")},
	} {
		if _, _, err := read(t, file(little, tags{tagTiePoints: ""}, plain), beside); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBlocksLeftOutAreNoDataOrElseZero(t *testing.T) {
	for noData, want := range map[string]float64{"9": math.NaN(), "": 0} {
		r, _, err := read(t, file(little, tags{tagRowsPerStrip: one(1), tagGDALNoDataValue: noData}, "", plain[:3]), raster.Sidecars{})
		if err != nil || !cmp.Equal(r.Values, []float64{want, want, want, -2, 1, 1}, cmpopts.EquateNaNs()) {
			t.Errorf("no data %q: got %+v and %v", noData, r, err)
		}
	}
}

func TestSystemsAndRotationAreTold(t *testing.T) {
	if r, _, err := read(t, file(little, placedBy(0, 2, 0, 2, 0, 0), plain), raster.Sidecars{}); err != nil || !r.Rotated {
		t.Errorf("got %+v and %v, want it rotated", r, err)
	}
	for _, c := range []struct {
		tags tags
		want crs.System
	}{
		{tags{tagGeoKeys: keysOf(keyModel, modelGeographic)}, crs.System{Degrees: true}},
		{tags{tagGeoKeys: keysOf(keyGeographic, 4326)}, crs.System{Degrees: true}},
		{tags{tagGeoKeys: keysOf(keyGeographic, 4326, keyProjected, 3857)}, crs.OfCode(3857)},
		{tags{tagGeoText: "Transverse_Mercator|"}, crs.System{}},
		{tags{tagGeoKeys: keysOf(keySideUnit, 9001, keyHeightUnit, 9002)}, crs.System{SideUnit: 1, HeightUnit: crs.Foot}},
		{tags{tagGeoKeys: keysOf(keyVertical, 6360)}, crs.System{HeightUnit: crs.OfCode(2263).SideUnit}},
		{tags{tagGeoKeys: keysOf(keyVertical, 5703)}, crs.System{HeightUnit: 1}},
		{tags{tagGeoText: "NAD83 / Long Island (ftUS) + NAVD88 height|"}, crs.System{}}, // a name is no fact
		{tags{tagGDALMetadata: `<a><Item sample="0" role="unittype">ft</Item></a>`}, crs.System{HeightUnit: crs.Foot}},
	} {
		if r, _, err := read(t, file(little, c.tags, plain), raster.Sidecars{}); err != nil || r.System != c.want {
			t.Errorf("%v: got %+v and %v", c.tags, r, err)
		}
	}
}

func TestBadFilesAreRefusedInLittleMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for content, want := range map[string]string{
		withMask(file(little, nil, plain), "\xe0"):                                                    "its mask: block 0 has 1 bytes",
		file(little, tags{tagOrientation: one(4)}, plain):                                             "unusual order",
		file(little, tags{tagGDALMetadata: `<a><Item sample="0" role="scale">nan</Item></a>`}, plain): "the scale and offset",
		file(little, tags{tagWidth: one(1), tagHeight: one(1000), tagTileWidth: one(1 << 20), tagTileHeight: one(1), tagCompression: one(8),
			tagTileOffsets: slices.Repeat(one(8), 1000), tagTileBytes: slices.Repeat(one(2000), 1000)}, strings.Repeat(".", 2000)): "too few for",
		file(little, tags{tagWidth: one(9000), tagHeight: one(9000), tagGeoText: strings.Repeat(".", 40000)}, ""):                         "too many for the 16 bytes",
		file(little, tags{tagWidth: one(1 << 26), tagHeight: one(1), tagCompression: one(8)}, deflated(plain)+strings.Repeat(".", 70000)): "block 0 is damaged",
		file(little, tags{tagWidth: one(2000), tagHeight: one(2000), tagTileWidth: one(1000), tagCompression: one(8)},
			deflated(strings.Repeat(".", 2e6)), strings.Repeat(".", 2000)): "block 1 is damaged",
		file(little, tags{tagWidth: one(4000), tagHeight: one(4000), tagCompression: one(32773)},
			strings.Repeat("\x81.", 124_000)+strings.Repeat("\x80", 4000)): "block 0 is damaged",
		"GIF89a":                                                            "not a TIFF",
		file(little, nil, plain)[:20]:                                       "cut short",
		file(little, nil, plain[:5]):                                        "block 0 has 5 bytes",
		file(little, tags{tagBits: one(12)}):                                "12 bits",
		file(little, tags{tagCompression: one(34887)}, plain):               "its compression is LERC",
		file(little, tags{tagCompression: one(50000)}, plain):               "block 0 is damaged",
		file(little, tags{tagTiePoints: ""}, plain):                         "-a_ullr",
		file(little, tags{tagRowsPerStrip: one(1)}, plain):                  "need 2 blocks",
		file(little, tags{tagWidth: one(30000), tagHeight: one(30000)}, ""): "promises 900000000 cells",
		file(little, tags{tagCompression: one(8)}, deflated(plain)[:4]):     "block 0 is damaged",
		file(little, tags{tagWidth: one(9000), tagHeight: one(9000), tagCompression: one(5)}, strings.Repeat("\xff", 40000)): "block 0 is damaged",
	} {
		if _, _, err := read(t, content, raster.Sidecars{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 16<<20 {
		t.Errorf("%d bytes were allocated", after.TotalAlloc-before.TotalAlloc)
	}
}

func FuzzReadGivesAWholeRasterOrAnError(f *testing.F) {
	for _, content := range spellings {
		f.Add(content, "", "", "")
	}
	f.Add(file(little, tags{tagTiePoints: ""}, plain), "", worldFile, file(big, nil, plain))
	f.Add(file(little, nil, plain), auxFile, "", "")
	f.Fuzz(func(t *testing.T, content, aux, world, mask string) {
		r, _, err := read(t, content, raster.Sidecars{Aux: aux, World: world, Mask: mask})
		if err != nil {
			return
		}
		if len(r.Values) != r.Cols*r.Rows || slices.ContainsFunc(r.Values, func(value float64) bool { return math.IsInf(value, 0) }) {
			t.Errorf("%d values for %d by %d cells, or an infinite one", len(r.Values), r.Cols, r.Rows)
		}
	})
}

func TestZSTDIsRead(t *testing.T) {
	encoder, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	expectTheRaster(t, "zstd", file(little, tags{tagCompression: one(50000)}, string(encoder.EncodeAll([]byte(plain), nil))), raster.Sidecars{})
}

func TestAWindowIsThatPartOfTheWholeRaster(t *testing.T) {
	const side, tile = 40, 16
	var tiles []string
	for i := range 9 {
		cells := make([]byte, tile*tile)
		for cell := range cells {
			cells[cell] = byte(i*37 + cell*11)
		}
		tiles = append(tiles, deflated(string(cells)))
	}
	tiles[4] = "" // left out
	for _, signs := range [][2]float64{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		content := file(little, tags{
			tagWidth: one(side), tagHeight: one(side), tagTileWidth: one(tile), tagTileHeight: one(tile), tagCompression: one(8), tagPredictor: one(levelPredictor),
			tagPixelScale: []float64{signs[0], signs[1], 0}, tagTiePoints: []float64{20, 20, 0, 100, 200, 0},
		}, tiles...)
		beside := raster.Sidecars{Mask: file(little, tags{tagWidth: one(side), tagHeight: one(side)}, strings.Repeat("\x00......", 229))}
		for _, area := range [][]float64{{90, 185, 95, 199}, {110, 210, 300, 300}, {0, 0, 300, 300}, {0, 0, 10, 10}} {
			want, _, err := read(t, content, beside)
			if err != nil {
				t.Fatal(err)
			}
			want.Crop(area)
			got, _, err := Read(t.Context(), strings.NewReader(content), beside, raster.Want{Area: area})
			if diff := cmp.Diff(want, got, cmpopts.EquateNaNs(), cmp.AllowUnexported(*want)); err != nil || diff != "" || got.Narrowed() == (area[2]-area[0] == 300) {
				t.Errorf("%v, %v: %v\n%s", signs, area, err, diff)
			}
		}
	}
}
