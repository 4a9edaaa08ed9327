// Package gltf reads the triangles of glTF 2.0 and of its binary form, GLB.
package gltf

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

type document struct {
	Asset              struct{ Version string }
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []node
	Meshes             []struct {
		Name       string
		Primitives []primitive
	}
	Materials   []struct{ Name, AlphaMode string }
	Accessors   []accessor
	BufferViews []struct{ Buffer, ByteOffset, ByteLength, ByteStride int }
	Buffers     []struct {
		URI  *string
		data *string // once it has been read
	}
}

// A reader decodes each mesh and fetches each buffer when it is first used.
type reader struct {
	document
	mesh.Model
	ctx   context.Context
	fetch func(name string) (string, error)

	binary     string
	files      map[string]string // by name
	decoded    map[int][]float64 // positions, by accessor
	prototypes map[int]int       // by mesh
	visited    []bool            // by node
	allowance  int               // of numbers that may yet be decoded
}

// Magic is how a GLB begins.
const Magic = "glTF"

// Accessors may share bytes or have none, so what is decoded is bounded apart: in numbers, for any file and for each byte.
const freeNumbers, numbersAByte = 1 << 22, 16

// Read returns the default scene, with Z up. Fetch returns a file beside the model, by a relative name that stays within its folder.
func Read(ctx context.Context, content string, fetch func(name string) (string, error)) (_ *mesh.Model, err error) {
	r := &reader{ctx: ctx, fetch: fetch, files: map[string]string{}, decoded: map[int][]float64{}, prototypes: map[int]int{}, allowance: freeNumbers}
	r.allow(len(content))
	if strings.HasPrefix(content, Magic) {
		if content, r.binary, err = chunksOf(content); err != nil {
			return nil, err
		}
	}
	if err := json.Unmarshal([]byte(strings.TrimRight(text.Decode(content), "\x00")), &r.document); err != nil {
		if strings.Contains(strings.Join(strings.Fields(content), ""), `"version":"1`) {
			return nil, errOld
		}
		return nil, text.JSONError(err)
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	return &r.Model, r.addScene()
}

var errOld = errors.New("it is glTF 1, and version 2 is read; convert it with: gltf-pipeline -i IN -o OUT.glb")

// chunksOf returns the JSON of a GLB, and any binary chunk.
func chunksOf(content string) (description, data string, err error) {
	word := func(s string) int64 { return int64(binary.LittleEndian.Uint32([]byte(s[:4]))) }
	switch {
	case len(content) >= 8 && word(content[4:]) == 1:
		return "", "", errOld
	case len(content) < 20 || word(content[8:]) > int64(len(content)):
		return "", "", errors.New("the file is cut short")
	case word(content[4:]) != 2 || content[16:20] != "JSON":
		return "", "", errors.New("the file begins as a GLB, but not as one of version 2")
	}
	for rest := content[12:max(word(content[8:]), 12)]; len(rest) >= 8; rest = rest[8+word(rest):] {
		if word(rest) > int64(len(rest)-8) {
			return "", "", errors.New("a chunk runs past the end: the file is cut short or damaged")
		} else if chunk := rest[8:][:word(rest)]; description == "" {
			description = chunk
		} else if rest[4:8] == "BIN\x00" && data == "" {
			data = chunk
		}
	}
	return description, data, nil
}

// harmless are parts of the names of extensions that leave the triangles alone, or are read.
var harmless = []string{"material", "texture", "light", "animation", "metadata", "KHR_mesh_quantization", "EXT_mesh_gpu_instancing"}

func (r *reader) check() error {
	if major, _, _ := strings.Cut(r.Asset.Version, "."); major == "1" {
		return errOld
	} else if major != "2" {
		return fmt.Errorf("its asset has the version %s, and glTF 2 is read", text.Quote(r.Asset.Version))
	}
	for _, name := range r.ExtensionsRequired {
		switch {
		case strings.Contains(name, "compression"):
			return fmt.Errorf("its meshes are compressed with %s; unpack them with: gltf-transform copy IN OUT.glb", text.Quote(name))
		case !slices.ContainsFunc(harmless, func(part string) bool { return strings.Contains(name, part) }):
			return fmt.Errorf("it needs the extension %s, which is not read; export it without", text.Quote(name))
		}
	}
	return nil
}

func (r *reader) warn(message string) {
	if !slices.Contains(r.Warnings, message) {
		r.Warnings = append(r.Warnings, message)
	}
}

// item returns one of a list that the file refers to by its number.
func item[T any](list []T, number int, noun string) (*T, error) {
	if number < 0 || number >= len(list) {
		return nil, fmt.Errorf("it uses %s %d, but there are %d", noun, number, len(list))
	}
	return &list[number], nil
}
