// Gazegrid works out what eyes see in a walled world: how much sky, where their gazes end, and whom.
//
//	gazegrid sky trees.csv --box 0,0,100,100 --walls p,p --map 1 -o light.csv -o light.png
//	gazegrid cast leaves.obj --gazes gazes.csv
//	gazegrid absorb plant.obj --by group
//	gazegrid fisheye trees.csv --eye 50,50,1.5 --site 46.5,5.8 -o sky.png
//	gazegrid see agents.csv --range 10 --angle 120
//	gazegrid outline die.obj --eye 3,4,5 -o die.svg
//	gazegrid voxelize scan.las --cell 2 -o leaves.vox -o ground.tif
//	gazegrid sun --site 46.5,5.8 --time 2025-06-21T12:00+02:00
//	gazegrid info trees.csv surface.tif
//	gazegrid play
//
// docs/command.md is the manual.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/traverse"
)

// The exit statuses. The last two are what a shell reports for SIGINT and SIGPIPE.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
	exitClosedPipe  = 141
)

type commands struct {
	Version kong.VersionFlag `help:"Show the version."`

	Sky      skyCommand      `cmd:"" help:"Light at eyes or over a map. With no scene, runs a built-in stand."`
	Cast     castCommand     `cmd:"" help:"Where given gazes end."`
	Absorb   absorbCommand   `cmd:"" help:"The light that each object catches."`
	Fisheye  fisheyeCommand  `cmd:"" help:"The hemisphere over one eye, with gap fractions by ring."`
	See      seeCommand      `cmd:"" help:"Who sees whom."`
	Outline  outlineCommand  `cmd:"" help:"The front faces and the outline of a mesh, from an eye."`
	Voxelize voxelizeCommand `cmd:"" help:"Leaf density and terrain from laser scans."`
	Sun      sunCommand      `cmd:"" help:"Where the sun stands."`
	Info     infoCommand     `cmd:"" help:"What a file holds."`
	Play     playCommand     `cmd:"" help:"The playground, in a browser."`
}

func main() {
	files := new(output.Files)
	ctx := untilSignal(files.Discard)
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error, and drafts are removed
	con := newConsole(os.Stdout, os.Stderr, files)
	go func() {
		if err := watchMemory(ctx, memoryLimit()); err != nil {
			files.Discard()
			con.say(err.Error())
			os.Exit(exitFailed)
		}
	}()
	status := run(ctx, os.Args[1:], con)
	if status == exitInterrupted {
		endBySignal(ctx)
	}
	os.Exit(status)
}

func newParser(options ...kong.Option) *kong.Kong {
	return kong.Must(new(commands), append(options,
		kong.Name("gazegrid"),
		kong.Description("What does this eye see? X is east, Y north and Z up."),
		kong.Vars{
			"version": version(), "eyeSkies": option.EyeSkies, "fluxSkies": option.FluxSkies, "directions": strconv.Itoa(option.Directions),
			"scenes": "Tables of shapes or trees, meshes, city models, surface rasters and voxels. Several make one scene. - is standard input.",
		},
		kong.WithHyphenPrefixedParameters(true),
	)...)
}

// run carries out a command line and returns the exit status.
func run(ctx context.Context, args []string, c console) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	answered := false // by --help or --version
	parsed, err := newParser(
		kong.Writers(c.out, c.err),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	).Parse(args)
	if err == nil && !answered {
		err = checkStandardInput(parsed)
	}
	switch {
	case answered || c.out.failure != nil:
		err = nil
	case err != nil:
		c.say(err.Error() + " (see --help)")
		return exitUsage
	default:
		err = parsed.Run(c)
	}
	switch err = cmp.Or(err, c.out.failure); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		c.say("interrupted")
		return exitInterrupted
	case errors.Is(c.out.failure, syscall.EPIPE):
		return exitClosedPipe
	default:
		c.say(err.Error())
		return exitFailed
	}
}

// version has the module's tag, or for a build from a clone its commit.
func version() string {
	module := "(unknown)"
	if build, ok := debug.ReadBuildInfo(); ok {
		module = cmp.Or(build.Main.Version, module)
	}
	return fmt.Sprintf("gazegrid %s, %s, %s/%s, kernel %s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH, traverse.Kernel())
}
