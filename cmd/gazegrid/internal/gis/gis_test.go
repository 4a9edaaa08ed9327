package gis

import (
	"bytes"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

func TestMapsReadBackFromBandsOfRows(t *testing.T) {
	m := traverse.Map{West: 684766.25, North: 5017773, Step: 0.5, Cols: 2, Rows: 3}
	light, names := []float64{0, 0.5, math.NaN(), 1, 0.125, 4096}, []string{"svf", "openness"}
	system := &load.CoordinateSystem{GeoKeys: []uint16{1, 1, 0, 1, 3072, 0, 1, 32632}, GeoDoubles: []float64{0.9996}, GeoText: "UTM|"}
	for path, begin := range map[string]func(io.Writer) (Raster, error){
		"map.asc": func(w io.Writer) (Raster, error) { return NewASC(w, m, 0) },
		"map.tif": func(w io.Writer) (Raster, error) { return NewGeoTIFF(w, m, names, system) },
		"big.tif": func(w io.Writer) (Raster, error) {
			_, err := w.Write(encodeHeader(slices.Concat(imageTags(m, 2), placeTags(m), systemTags(system), bandTags(names)), m.Rows, 16, big))
			return &geoTIFF{w, m.Cols}, err
		},
	} {
		var file bytes.Buffer
		raster, err := begin(&file)
		for rows := range slices.Chunk(light, 2*m.Cols) {
			if err == nil {
				err = raster.Add([][]float64{rows, make([]float64, len(rows))})
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		scene, err := load.ReadScene(t.Context(), []string{path}, load.Options{Open: func(string) (io.ReadCloser, error) { return io.NopCloser(&file), nil }})
		if err != nil {
			t.Fatal(err)
		}
		want := soa.HeightField{West: m.West, North: m.North, CellX: 0.5, CellY: 0.5, Cols: 2, Rows: 3, Top: light}
		if diff := cmp.Diff(want, scene.HeightFields[0], cmpopts.EquateNaNs()); diff != "" {
			t.Errorf("%s: -want +got:\n%s", path, diff)
		}
		if path != "map.asc" && !cmp.Equal(system, scene.CoordinateSystem) {
			t.Errorf("%s has the system %+v", path, scene.CoordinateSystem)
		}
	}
}
