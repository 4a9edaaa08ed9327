package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/gis"
	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// rasterFile is an output that is open, and waits for the map's grid.
type rasterFile struct {
	*output.File
	path string
}

// createRaster makes an output that takes with it what a GIS has noted beside an older one: pyramids,
// statistics and a mask.
func (j *job) createRaster(path string) (*output.File, error) {
	file, err := j.files.Create(path)
	if err == nil {
		file.Outdates = []string{".ovr", ".aux.xml", ".msk"}
	}
	return file, err
}

// beginRasters writes the headers of the outputs that are rasters.
func (j *job) beginRasters(m traverse.Map, names []string, system *load.CoordinateSystem) (rasters []gis.Raster, err error) {
	for _, file := range j.rasters {
		begun := make([]gis.Raster, 1)
		if kindOf(file.path) == kindASC {
			begun, err = j.beginGrids(file, m, names, system)
		} else {
			begun[0], err = gis.NewGeoTIFF(file, m, names, j.forGeoTIFF(file.path, system))
		}
		if err != nil {
			return nil, err
		}
		rasters = append(rasters, begun...)
	}
	return rasters, nil
}

// forGeoTIFF returns a system if the format can state it.
func (j *job) forGeoTIFF(path string, system *load.CoordinateSystem) *load.CoordinateSystem {
	if system == nil || system.GeoKeys != nil || strings.HasSuffix(system.WKT, "]") {
		return system
	}
	j.warn(path + " cannot state the coordinate system of an Arc/Info .prj, so it is lost; write an .asc to keep it")
	return nil
}

// beginGrids puts the first sky into the named .asc, and each other into one beside it.
func (j *job) beginGrids(named rasterFile, m traverse.Map, names []string, system *load.CoordinateSystem) (grids []gis.Raster, err error) {
	ending := filepath.Ext(named.path)
	var contents []string
	for sky, name := range names {
		file, stem := named.File, strings.TrimSuffix(named.path, ending)
		if sky > 0 {
			stem += "_" + name
			if file, err = j.createRaster(stem + ending); err != nil {
				return nil, err
			}
		}
		grid, err := gis.NewASC(file, m, sky)
		if err == nil {
			err = j.writeProjection(stem+".prj", system)
		}
		if err != nil {
			return nil, err
		}
		grids, contents = append(grids, grid), append(contents, fmt.Sprintf("%s has %s", stem+ending, name))
	}
	if len(names) > 1 {
		j.warn("an .asc holds one sky, so " + strings.Join(contents, ", "))
	}
	if system != nil && system.WKT == "" {
		j.warn(named.path + " cannot state a GeoTIFF's coordinate system; write a .tif to keep it")
	}
	return grids, nil
}

func (j *job) writeProjection(path string, system *load.CoordinateSystem) error {
	if system == nil || system.WKT == "" {
		if _, err := os.Stat(path); err == nil {
			j.warn(path + " was there before, and a GIS will take it for this map's coordinate system")
		}
		return nil
	}
	file, err := j.files.Create(path)
	if err == nil {
		_, err = io.WriteString(file, system.WKT+"\n")
	}
	return err
}
