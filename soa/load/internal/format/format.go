// Package format tells what kind of file some content is.
package format

import (
	"path/filepath"
	"strings"
)

// Format is a kind of file, by the name that people know it by.
type Format string

// The formats. Whatever is no other is a table.
const (
	Table    Format = "table"
	OBJ      Format = "OBJ"
	PLY      Format = "PLY"
	STL      Format = "STL"
	CAN      Format = "Caribu .can"
	Light    Format = "Caribu .light"
	Opt      Format = "Caribu .opt"
	CityJSON Format = "CityJSON"
	GLTF     Format = "glTF"
	ASC      Format = "ESRI .asc"
	GeoTIFF  Format = "GeoTIFF"
	Vox      Format = "AMAPVox .vox"
	LAS      Format = "LAS"
	Raster   Format = "raster" // in memory
)

var byExtension = map[string]Format{
	".obj": OBJ, ".ply": PLY, ".stl": STL, ".can": CAN, ".light": Light, ".opt": Opt, ".gltf": GLTF, ".glb": GLTF,
	".asc": ASC, ".tif": GeoTIFF, ".tiff": GeoTIFF, ".vox": Vox, ".las": LAS, ".laz": LAS,
}

// OfName returns the format that the end of a name claims, in any letter case and before any .gz.
func OfName(path string) Format {
	if f, ok := byExtension[strings.ToLower(filepath.Ext(withoutGZ(path)))]; ok {
		return f
	}
	return Table
}

// Stem returns a path without its extension and any .gz.
func Stem(path string) string {
	path = withoutGZ(path)
	return strings.TrimSuffix(path, filepath.Ext(path))
}

func withoutGZ(path string) string {
	if ending := filepath.Ext(path); strings.EqualFold(ending, ".gz") {
		return strings.TrimSuffix(path, ending)
	}
	return path
}

// IsRaster reports whether files of the format hold a grid of heights.
func (f Format) IsRaster() bool { return f == ASC || f == GeoTIFF || f == Raster }

// IsModel reports whether files of the format hold meshes that may have copies.
func (f Format) IsModel() bool { return f == CityJSON || f == GLTF }
