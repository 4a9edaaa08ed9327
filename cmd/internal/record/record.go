// Package record holds tests to the names that docs/api promises to keep.
package record

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// root is the repository. It is found at the start, since tests change folders.
var root = func() string {
	folder, _ := os.Getwd()
	for ; filepath.Dir(folder) != folder; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
}()

// Check fails unless a record lists just what is offered. With GAZEGRID_RECORD set it rewrites the
// record instead, unless that would drop a line of the last release.
func Check(t testing.TB, name string, offered []string) {
	t.Helper()
	folder, act := filepath.Join(root, "docs", "api"), compare
	if os.Getenv("GAZEGRID_RECORD") != "" {
		act = rewrite
	}
	if err := act(folder, name, offered); err != nil {
		t.Error(err)
	}
}

// compare reports every difference between a record and what is offered.
func compare(folder, name string, offered []string) error {
	content, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		return err
	}
	recorded := linesOf(content)
	var faults []error
	for _, line := range without(recorded, offered) {
		faults = append(faults, fmt.Errorf("%s lists what is gone or changed; if it was never released, test with GAZEGRID_RECORD=1: %s", name, line))
	}
	for _, line := range without(offered, recorded) {
		faults = append(faults, fmt.Errorf("%s lacks this; to add it, test with GAZEGRID_RECORD=1: %s", name, line))
	}
	return errors.Join(faults...)
}

// rewrite replaces a record by what is offered, if that includes every released line.
func rewrite(folder, name string, offered []string) error {
	released, err := releasedLines(folder, name)
	if err != nil {
		return err
	}
	// An argument that has become optional still takes all that it did.
	released = slices.DeleteFunc(released, func(line string) bool {
		return strings.Contains(line, " argument ") && slices.Contains(offered, strings.TrimSuffix(line, " required"))
	})
	if lost := without(released, offered); len(lost) > 0 {
		return fmt.Errorf("these lines of %s were released, and must stay true:\n%s", name, strings.Join(lost, "\n"))
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(offered)))
	return os.WriteFile(filepath.Join(folder, name), []byte(strings.Join(sorted, "\n")+"\n"), 0o666)
}

// releasedLines returns a record as it was in the commit that the folder's file RELEASED names.
// A record that was begun later has no released lines.
func releasedLines(folder, name string) ([]string, error) {
	content, err := os.ReadFile(filepath.Join(folder, "RELEASED"))
	if err != nil {
		return nil, err
	}
	commit := strings.TrimSpace(string(content))
	listed, err := git(folder, "ls-tree", commit, name)
	if err != nil || len(listed) == 0 {
		return nil, err
	}
	content, err = git(folder, "show", commit+":./"+name)
	return linesOf(content), err
}

func git(folder string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	command := exec.Command("git", args...)
	command.Dir, command.Stderr = folder, &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, stderr.String())
	}
	return output, nil
}

func linesOf(content []byte) []string {
	return strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// Flags lists the arguments and flags of each command that is not hidden.
func Flags(app *kong.Kong) (lines []string) {
	for _, command := range append(app.Model.Leaves(true), app.Model.Node) {
		for i, argument := range command.Positional {
			lines = append(lines, fmt.Sprintf("%s argument %d%s", command.Name, i+1, traits(argument)))
		}
		for _, flag := range command.Flags {
			lines = append(lines, fmt.Sprintf("%s --%s%s", command.Name, flag.Name, traits(flag.Value)))
			if flag.Short != 0 {
				lines = append(lines, fmt.Sprintf("%s -%c is --%s", command.Name, flag.Short, flag.Name))
			}
			for choice := range flag.EnumMap() {
				if choice != "" {
					lines = append(lines, fmt.Sprintf("%s --%s takes %s", command.Name, flag.Name, choice))
				}
			}
		}
	}
	return lines
}

func traits(v *kong.Value) (text string) {
	switch {
	case v.IsBool():
		text = " switch"
	case v.IsSlice():
		text = " list"
	}
	if v.Required {
		text += " required"
	}
	if v.HasDefault {
		text += " default " + v.Default
	}
	return text
}
