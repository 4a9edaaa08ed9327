package gltf

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
)

type node struct {
	Name       string
	Children   []int
	Mesh, Skin *int
	pose
	Extensions struct {
		Instancing struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing"`
	}
}

type pose struct{ Matrix, Translation, Rotation, Scale []float64 }

func (p *pose) transform() (t mesh.Transform, err error) {
	fits := func(numbers []float64, count int) bool { return numbers == nil || len(numbers) == count }
	if !fits(p.Matrix, 16) || !fits(p.Translation, 3) || !fits(p.Rotation, 4) || !fits(p.Scale, 3) {
		return t, errors.New("its matrix, translation, rotation and scale take 16, 3, 4 and 3 numbers")
	}
	if m := p.Matrix; m != nil {
		return mesh.Transform{vec(m), vec(m[4:]), vec(m[8:]), vec(m[12:])}, nil
	}
	if t = mesh.Identity; p.Rotation != nil {
		t[0], t[1], t[2] = soa.Rotation{X: p.Rotation[0], Y: p.Rotation[1], Z: p.Rotation[2], W: p.Rotation[3]}.Axes()
	}
	if p.Translation != nil {
		t[3] = vec(p.Translation)
	}
	if s := p.Scale; s != nil {
		t = t.After(mesh.Transform{{X: s[0]}, {Y: s[1]}, {Z: s[2]}})
	}
	return t, nil
}

func vec(numbers []float64) soa.Vec { return soa.Vec{X: numbers[0], Y: numbers[1], Z: numbers[2]} }

// A visit is a node that is yet to be added, with what it takes from those above it.
type visit struct {
	node   int
	parent mesh.Transform
	name   string
}

func (r *reader) addScene() error {
	roots, err := r.roots()
	zUp := mesh.Transform{{X: 1}, {Z: 1}, {Y: -1}}
	var stack []visit
	push := func(nodes []int, parent mesh.Transform, name string) {
		for i := range nodes {
			stack = append(stack, visit{nodes[len(nodes)-1-i], parent, name})
		}
	}
	r.visited = make([]bool, len(r.Nodes))
	for push(roots, zUp, ""); len(stack) > 0 && err == nil; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if err = cmp.Or(r.ctx.Err(), r.addNode(&v)); err != nil {
			return fmt.Errorf("node %d: %w", v.node, err)
		}
		push(r.Nodes[v.node].Children, v.parent, v.name)
	}
	return err
}

// roots returns those of the scene. A file without scenes is taken to show all its nodes.
func (r *reader) roots() (roots []int, err error) {
	if len(r.Scenes) > 0 {
		scene, err := item(r.Scenes, r.Scene, "scene")
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	isChild := map[int]bool{}
	for i := range r.Nodes {
		for _, child := range r.Nodes[i].Children {
			isChild[child] = true
		}
	}
	for i := range r.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// addNode leaves the visit with what the node's children take from it.
func (r *reader) addNode(v *visit) error {
	n, err := item(r.Nodes, v.node, "node")
	if err != nil {
		return err
	} else if r.visited[v.node] {
		return errors.New("it has two parents, or is its own ancestor")
	}
	own, err := n.transform()
	r.visited[v.node], v.parent, v.name = true, v.parent.After(own), cmp.Or(n.Name, v.name)
	if err != nil || n.Mesh == nil {
		return err
	}
	if n.Skin != nil {
		r.warn("skins are not applied, so their meshes stand as they are stored")
	}
	prototype, err := r.prototypeOf(*n.Mesh)
	if err != nil {
		return err
	}
	poses, err := r.instances(n.Extensions.Instancing.Attributes)
	for _, p := range poses {
		own, _ := p.transform()
		r.Copies = append(r.Copies, mesh.Copy{Prototype: prototype, Transform: v.parent.After(own), Labels: mesh.Labels{Group: v.name}})
	}
	return err
}

// instances returns those of a node. Without the extension, it has one that is not moved.
func (r *reader) instances(attributes map[string]int) (poses []pose, err error) {
	for i, name := range [...]string{"TRANSLATION", "ROTATION", "SCALE"} {
		number, given := attributes[name]
		if !given {
			continue
		}
		width := 3 + i%2
		numbers, err := r.numbers(number, width)
		const costOfACopy = 8 // times that of its numbers
		if err = cmp.Or(err, r.spend(costOfACopy*len(numbers))); err != nil {
			return nil, err
		} else if poses == nil {
			poses = make([]pose, len(numbers)/width)
		} else if len(poses)*width != len(numbers) {
			return nil, errors.New("the attributes of its instances differ in length")
		}
		for k := range poses {
			*[...]*[]float64{&poses[k].Translation, &poses[k].Rotation, &poses[k].Scale}[i] = numbers[k*width:][:width]
		}
	}
	if poses == nil {
		return []pose{{}}, nil
	}
	return poses, nil
}
