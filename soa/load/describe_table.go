package load

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// tellingColumns are those that tell one kind of table from another.
var tellingColumns = slices.Concat(sceneColumns, direction, columns{weight, month, monthTotal, diffuseShare, heading, opening, agentRange, band, startTime, directNormal})

func (d *describer) describeTable(ctx context.Context, f file) ([]string, error) {
	header, err := f.openTable(tellingColumns)
	if err != nil {
		return nil, err
	}
	var t *table.Table
	d.folder = f.folder()
	d.Kind = kindOf(header)
	eyes, gazes, lines, agents := new(Eyes), new(Gazes), new(Lines), new(Agents)
	forms := map[string]tableForm{
		"eyes": eyes.form(position), "gazes": gazes.form(), "sky": new(Sky).form(), "radiation": new(Radiation).form(),
		"lines": lines.form(), "optics": new(Optics).form(), "weather": new(Weather).form(),
		"agents": agents.form(AgentOptions{Range: math.MaxFloat64}),
	}
	if form, ok := forms[d.Kind]; ok {
		t, err = form.read(ctx, f)
	} else if t, err = f.openTable(sceneColumns); err == nil {
		_, err = d.addTable(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	d.Rows, d.Columns, d.Meanings = t.Usage()
	switch d.Kind {
	case "sky", "radiation", "optics", "weather":
		return t.Warnings, nil
	case "voxels":
		d.measureVoxels()
		return t.Warnings, nil
	case "eyes":
		d.Plot.Eyes = eyes.At
	case "gazes":
		d.Plot.Eyes = gazes.From
	case "lines":
		a, b := &lines.A, &lines.B
		d.Plot.Eyes = soa.Vecs{X: slices.Concat(a.X, b.X), Y: slices.Concat(a.Y, b.Y), Z: slices.Concat(a.Z, b.Z)}
	case "agents":
		if d.Plot.Eyes = agents.At; len(agents.At.Z) == 0 {
			d.Plot.Eyes.Z = make([]float64, d.Rows)
		}
	}
	d.measureAll()
	d.measureTriangles()
	return t.Warnings, nil
}

// kindOf returns the likeliest use of a table, or "" for one that is to be refused as a scene.
func kindOf(t *table.Table) string {
	switch shape := shapeTableOf(t); {
	case listsPlacings(t) && !t.Has(direction...) && !t.Has(heading, agentRange):
		return "placings"
	case listsTrees(t):
		return "trees"
	case listsVoxels(t):
		return "voxels"
	case t.Has(position...):
		return kindOfPlaces(t, shape)
	case shape != nil && shape.name == "cylinders" && !t.Has(radius):
		return "lines"
	case shape != nil:
		return shape.name
	case t.Has(monthTotal, diffuseShare):
		return "radiation"
	case t.Has(band) && t.Has(reflectance):
		return "optics"
	case t.Has(directNormal):
		return "weather"
	case t.Has(direction...):
		return "sky"
	}
	return ""
}

// kindOfPlaces takes rows with a radius for shapes, unless they are flat or say how they look about.
func kindOfPlaces(t *table.Table, shape *shapeTable) string {
	switch {
	case t.Has(normal...) && !t.Has(radius):
		return "eyes"
	case t.Has(normal...):
		return shape.name
	case t.Has(direction[2]) && !t.Has(opening, radius):
		return "gazes"
	case !t.Has(position[2]) || t.Has(direction...) || t.Has(heading, agentRange):
		return "agents"
	case shape == nil:
		return "eyes"
	}
	return shape.name
}
