package geotiff

import (
	"bytes"
	"compress/lzw"
	"compress/zlib"
	"encoding/binary"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// tags holds []uint32, []float64 or strings.
type tags map[uint16]any

func one(value uint32) []uint32 { return []uint32{value} }

// file returns a TIFF of 3 by 2 signed bytes, but for the changes.
func file(order binary.ByteOrder, changes tags, blocks ...string) string {
	all := tags{
		tagWidth: one(3), tagHeight: one(2), tagBits: one(8), tagSampleFormat: one(signed), tagGDALNoDataValue: "9",
		tagPixelScale: []float64{2, 4, 0}, tagTiePoints: []float64{0, 0, 0, 100, 200, 0},
	}
	var offsets, sizes []uint32
	body := make([]byte, 8)
	for _, block := range blocks {
		offsets, sizes, body = append(offsets, uint32(len(body))), append(sizes, uint32(len(block))), append(body, block...)
	}
	all[tagStripOffsets], all[tagStripBytes] = offsets, sizes
	if changes[tagTileWidth] != nil {
		all[tagTileOffsets], all[tagTileBytes] = offsets, sizes
	}
	maps.Copy(all, changes)
	entries := encoded(order, uint16(len(all)))
	for _, tag := range slices.Sorted(maps.Keys(all)) {
		value, kind := all[tag], uint16(4)
		switch v := value.(type) {
		case string:
			value, kind = []byte(v+"\x00"), 2
		case []float64:
			kind = typeDouble
		}
		data := encoded(order, value)
		entries += encoded(order, []uint16{tag, kind}) + encoded(order, uint32(len(data))/uint32(typeSizes[uint64(kind)]))
		if len(data) > 4 {
			data, body = encoded(order, uint32(len(body))), append(body, data...)
		}
		entries += (data + "\x00\x00\x00\x00")[:4]
	}
	mark := map[binary.ByteOrder]string{binary.LittleEndian: "II", binary.BigEndian: "MM"}[order]
	copy(body, mark+encoded(order, uint16(42))+encoded(order, uint32(len(body))))
	return string(body) + entries
}

func encoded(order binary.ByteOrder, value any) string {
	data, _ := binary.Append(nil, order, value)
	return string(data)
}

func deflated(plain string) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write([]byte(plain))
	w.Close()
	return out.String()
}

// lzwPacked is TIFF's LZW as long as codes stay 9 bits wide.
func lzwPacked(plain string) string {
	var out bytes.Buffer
	w := lzw.NewWriter(&out, lzw.MSB, 8)
	_, _ = w.Write([]byte(plain))
	w.Close()
	return out.String()
}

const plain = "\xfe\x01\x01\x04\x09\x02"

var little, big = binary.LittleEndian, binary.BigEndian

var spellings = map[string]string{
	"plain":    file(little, nil, plain),
	"strips":   file(big, tags{tagRowsPerStrip: one(1), tagBits: one(64), tagSampleFormat: one(floating)}, encoded(big, []float64{-2, 1, 1}), encoded(big, []float64{4, 9, 2})),
	"tiles":    file(little, tags{tagTileWidth: one(2), tagTileHeight: one(3)}, "\xfe\x01\x04\x09..", "\x01.\x02..."),
	"bands":    file(little, tags{tagBands: one(2)}, "\xfe.\x01.\x01.\x04.\x09.\x02."),
	"PackBits": file(little, tags{tagCompression: one(32773)}, "\x00\xfe\xff\x01\x80\x02\x04\x09\x02"),
	"LZW and steps": file(big, tags{tagCompression: one(5), tagPredictor: one(2), tagBits: one(16)},
		lzwPacked(encoded(big, []int16{-2, 3, 0, 4, 5, -7}))),
	"Deflate and planes": file(little, tags{tagCompression: one(8), tagPredictor: one(3), tagBits: one(32), tagSampleFormat: one(floating)},
		deflated("\xc0\x7f\x00\xc1\x80\x00\x80\x00\x00\x00\x00\x00"+"\x40\x01\xff\x40\x90\xf0\x00\x00\x00\x00\x00\x00")),
	"scaled": file(little, tags{tagSampleFormat: one(unsigned), tagGDALMetadata: `<GDALMetadata><Item sample="0" role="scale">0.5</Item>` +
		`<Item sample="0" role="offset">-2</Item></GDALMetadata>`}, "\x00\x06\x06\x0c\x09\x08"),
	"pixel is point": file(little, tags{tagGeoKeys: []uint32{1, 1, 0, 1, keyRasterType, 0, 1, pixelIsPoint}, tagTiePoints: []float64{1, 1, 0, 103, 194, 0}}, plain),
	"south up":       file(little, placedBy(2, 0, 100, 0, 4, 192), plain[3:]+plain[:3]),
	"east first":     file(little, placedBy(-2, 0, 106, 0, -4, 200), "\x01\x01\xfe\x02\x09\x04"),
}

func placedBy(xPerCol, xPerRow, x, yPerCol, yPerRow, y float64) tags {
	return tags{tagTiePoints: "", tagTransformation: []float64{xPerCol, xPerRow, 0, x, yPerCol, yPerRow, 0, y, 15: 1}}
}

func TestEverySpellingGivesOneRaster(t *testing.T) {
	want := &raster.Raster{West: 100, North: 200, CellX: 2, CellY: 4, Cols: 3, Rows: 2, Values: []float64{-2, 1, 1, 4, math.NaN(), 2}}
	for name, content := range spellings {
		got, _, err := Read(t.Context(), content)
		if diff := cmp.Diff(want, got, cmpopts.EquateNaNs(), cmpopts.IgnoreFields(*want, "Warnings")); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestDegreesAndRotationAreTold(t *testing.T) {
	if r, _, err := Read(t.Context(), file(little, placedBy(0, 2, 0, 2, 0, 0), plain)); err != nil || !r.Rotated {
		t.Errorf("got %+v and %v, want it rotated", r, err)
	}
	if r, _, err := Read(t.Context(), file(little, tags{tagGeoKeys: []uint32{1, 1, 0, 1, keyModel, 0, 1, modelGeographic}}, plain)); err != nil || !r.Degrees {
		t.Errorf("got %+v and %v, want degrees", r, err)
	}
}

func TestBadFilesAreRefusedInLittleMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for content, want := range map[string]string{
		"GIF89a":                                                            "not a TIFF",
		file(little, nil, plain)[:20]:                                       "cut short",
		file(little, nil, plain[:5]):                                        "block 0 has 5 bytes",
		file(little, tags{tagBits: one(12)}):                                "12 bits",
		file(little, tags{tagCompression: one(50000)}, plain):               "gdal_translate -b 1",
		file(little, tags{tagTiePoints: ""}, plain):                         "-a_ullr",
		file(little, tags{tagRowsPerStrip: one(1)}, plain):                  "need 2 blocks",
		file(little, tags{tagWidth: one(30000), tagHeight: one(30000)}, ""): "promises 900000000 cells",
		file(little, tags{tagCompression: one(8)}, deflated(plain)[:4]):     "block 0 is damaged",
		file(little, tags{tagWidth: one(9000), tagHeight: one(9000), tagCompression: one(5)}, strings.Repeat("\xff", 40000)): "block 0 is damaged",
	} {
		if _, _, err := Read(t.Context(), content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 16<<20 {
		t.Errorf("%d bytes were allocated", after.TotalAlloc-before.TotalAlloc)
	}
}

func FuzzReadGivesAWholeRasterOrAnError(f *testing.F) {
	for _, content := range spellings {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if r, _, err := Read(t.Context(), content); err == nil && len(r.Values) != r.Cols*r.Rows {
			t.Errorf("%d values for %d by %d cells", len(r.Values), r.Cols, r.Rows)
		}
	})
}
