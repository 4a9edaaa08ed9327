package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/gis"
	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/picture"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// layers takes a map to its rasters and its picture. Each column of light is a layer, or with intervals one for each.
type layers struct {
	rasters []gis.Raster
	drawing *picture.Map // nil if there is none

	cols, intervals int
	done            int         // eyes
	pending         [][]float64 // by layer: part of a row
}

func (j *job) beginLayers(m traverse.Map, sky study.Sky, system *load.CoordinateSystem) (_ *layers, err error) {
	const mostPanels, mostBands = 128, math.MaxUint16
	names := sky.Names()
	if sky.Starts() != nil {
		names = nil
		for _, name := range sky.Names() {
			for _, start := range sky.Starts() {
				names = append(names, name+"_"+start.Format("2006-01-02T1504Z0700"))
			}
		}
	}
	isGrid := func(file rasterFile) bool { return kindOf(file.path) == kindASC }
	switch {
	case len(names) > mostPanels && (j.pictures != nil || slices.ContainsFunc(j.rasters, isGrid)):
		return nil, fmt.Errorf("the map has %d layers, and a .png or an .asc takes %d at most; write a .tif or a .csv", len(names), mostPanels)
	case len(names) > mostBands && j.rasters != nil:
		return nil, fmt.Errorf("the map has %d layers, and a GeoTIFF takes %d at most; ask for a shorter period, or write a .csv", len(names), mostBands)
	}
	l := &layers{cols: m.Cols, intervals: sky.Intervals(), pending: make([][]float64, len(names))}
	if j.pictures != nil {
		l.drawing = picture.NewMap(m, names)
	}
	l.rasters, err = j.beginRasters(m, names, system)
	return l, err
}

// add takes the next eyes, as a [study.LightSink] does.
func (l *layers) add(readings [][]float64) error {
	if l.rasters == nil && l.drawing == nil {
		return nil
	} else if l.intervals == 1 && len(l.pending[0]) == 0 && len(readings[0])%l.cols == 0 {
		return l.write(readings)
	}
	for first := 0; first < len(readings[0]); first += l.intervals {
		for layer := range l.pending {
			l.pending[layer] = append(l.pending[layer], readings[layer/l.intervals][first+layer%l.intervals])
		}
		if len(l.pending[0]) < l.cols {
			continue
		}
		if err := l.write(l.pending); err != nil {
			return err
		}
		for layer := range l.pending {
			l.pending[layer] = l.pending[layer][:0]
		}
	}
	return nil
}

// write takes whole rows, by layer.
func (l *layers) write(readings [][]float64) error {
	for _, raster := range l.rasters {
		if err := raster.Add(readings); err != nil {
			return err
		}
	}
	if l.drawing != nil {
		l.drawing.Add(l.done, readings)
	}
	l.done += len(readings[0])
	return nil
}
