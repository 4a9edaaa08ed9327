package format

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	exportMesh   = "; export it as glTF, OBJ, PLY or STL"
	saveSheet    = "; save the sheet as CSV"
	unpack       = "; unpack it first"
	exportPoints = "; if it has points, write them as a table with: ogr2ogr -f CSV -lco GEOMETRY=AS_XY OUT.csv IN" +
		"; if it has footprints, burn their heights into a raster with: gdal_rasterize -a HEIGHT -tr 1 1 -init 0 -a_nodata -9999 IN OUT.tif"
	exportLAS    = "; save it as LAS, with CloudCompare or PDAL, and turn that into leaf density with gazegrid voxelize"
	exportRaster = "; if it holds heights, convert it with: gdal_translate IN OUT.tif"

	// PointCloudAdvice completes a sentence that calls a file a point cloud.
	PointCloudAdvice = ", which has no surfaces to cast shade; turn it into leaf density, a .vox, with gazegrid voxelize, " +
		"or into a surface raster with PDAL or lidR"
)

// unsupportedBinary are files that people mistake for ones that are read. The first match counts.
var unsupportedBinary = []struct {
	offset      int
	magic, also string // also is anywhere near the start
	what        string
}{
	{0, "PK\x03\x04", "xl/", "an Excel workbook" + saveSheet},
	{0, "PK\x03\x04", "opendocument.spreadsheet", "an OpenDocument workbook" + saveSheet},
	{0, "PK\x03\x04", "", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
	{0, "\xd0\xcf\x11\xe0", "", "an Excel workbook" + saveSheet},
	{0, GzipMagic, "", "gzipped twice" + unpack},
	{4, "1AY&SY", "BZh", "compressed with bzip2" + unpack},
	{0, "\xfd7zXZ", "", "compressed with xz" + unpack},
	{0, "\x28\xb5\x2f\xfd", "", "compressed with Zstandard" + unpack},
	{0, "7z\xbc\xaf", "", "a 7-Zip archive" + unpack},
	{0, "Rar!\x1a", "", "a RAR archive" + unpack},
	{257, "ustar", "\x00", "a tar archive" + unpack},
	{0, "Kaydara FBX", "", "an FBX model" + exportMesh},
	{0, "BLENDER", "\x00", "a Blender project" + exportMesh},
	{0, "PXR-USDC", "", "a USD scene" + exportMesh},
	{0, "3D Geometry File Format", "", "a Rhino model" + exportMesh},
	{0, "VOX ", "MAIN", "a MagicaVoxel model, not AMAPVox's .vox" + exportMesh},
	{0, "\x00\x00\x27\x0a", "", "a shapefile" + exportPoints},
	{0, "SQLite format 3", "", "a GeoPackage or another SQLite database" + exportPoints},
	{0, "ASTM-E57", "", "an E57 point cloud" + exportLAS},
	{0, "\x89HDF", "", "HDF5 or NetCDF" + exportRaster},
	{0, "CDF\x01", "", "NetCDF" + exportRaster},
	{0, "CDF\x02", "", "NetCDF" + exportRaster},
	{0, "EHFA_HEADER_TAG", "", "an ERDAS image" + exportRaster},
	{0, "\x89PNG", "", "a PNG picture" + exportRaster},
	{0, "\xff\xd8\xff", "", "a JPEG picture" + exportRaster},
	{4, "jP  \r\n", "", "a JPEG 2000 picture" + exportRaster},
	{0, "%PDF-", "", "a PDF document; copy its table into a CSV file"},
	{0, "PAR1\x15", "", "a Parquet table; write it as CSV"},
	{0, "\x93NUMPY", "", "a NumPy array; write it as CSV, with a header"},
	{0, "X\n\x00\x00\x00", "", "an R object; write it with write.csv"},
	{0, "RDX", "\nX\n\x00", "an R workspace; write the table with write.csv"},
}

var unsupportedText = []struct {
	pattern *regexp.Regexp
	what    string
}{
	{opening(`version https://git-lfs`), "a Git LFS pointer, not the data; fetch that with: git lfs pull"},
	{opening(`(?s:<[?!].*)?<(?:!doctype html|html|head|body)[\s>]`), "a web page, perhaps the error page of a download; fetch the raw file again"},
	{opening(`\d{3}:? (?:not found|forbidden|unauthori[sz]ed)\s*$`), "the error message of a download; fetch it again"},
	{opening(`<(?s:.*)<collada`), "a COLLADA model" + exportMesh},
	{opening(`(?:<\?xml.*\s*)?<VRTDataset`), "a GDAL VRT, which only lists other rasters; make one of them with: gdal_translate IN.vrt OUT.tif"},
	{opening(`<(?s:.*)citygml`), "CityGML; convert it with: citygml-tools to-cityjson IN.gml"},
	{opening(`<\?xml`), "XML; export it as a table in CSV, a mesh in OBJ or a raster in GeoTIFF"},
	{opening(`\{\s*"(?s:.*)geometricError"`), "the index of some 3D Tiles; name the .glb files that it lists"},
	{opening(`\{\s*"(?s:.*)FeatureCollection"`), "GeoJSON" + exportPoints},
	{opening(`(?:\[\s*)?\{\s*"`), "JSON; write its rows as CSV"},
	{opening(`; FBX \d`), "an FBX model" + exportMesh},
	{opening(`#(?:usda|VRML) `), "a USD or VRML scene" + exportMesh},
	{opening(`C?OFF\s+\d+ \d+ \d+\s`), "an OFF mesh" + exportMesh},
	{opening(`ISO-10303-21;`), "a STEP or IFC model" + exportMesh},
	{opening(`(?:999\n.*\n\s*)?0\nSECTION\n`), "a DXF drawing" + exportMesh},
	{opening(`# \.PCD `), "a PCD point cloud" + exportLAS},
}

// refuseBinary takes the first bytes of a file.
func refuseBinary(raw string) error {
	for _, f := range unsupportedBinary {
		if strings.HasPrefix(raw[min(f.offset, len(raw)):], f.magic) && strings.Contains(raw, f.also) {
			return fmt.Errorf("the file is %s", f.what)
		}
	}
	return nil
}

// refuseText takes the start of a file, decoded.
func refuseText(head string) error {
	for _, f := range unsupportedText {
		if f.pattern.MatchString(head) {
			return fmt.Errorf("the file is %s", f.what)
		}
	}
	return nil
}
