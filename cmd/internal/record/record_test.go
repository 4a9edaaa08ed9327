package record

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, folder, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// newRecords returns a folder in a new repository. Its api.txt lists "old", which was released,
// and "recent", which was committed later.
func newRecords(t *testing.T) string {
	t.Helper()
	repository := t.TempDir()
	folder := filepath.Join(repository, "api")
	run := func(args ...string) string {
		output, err := git(repository, args...)
		if err != nil {
			t.Fatal(err)
		}
		return string(output)
	}
	commit := func(content string) {
		write(t, folder, "api.txt", content)
		run("add", ".")
		run("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "--message", "Record")
	}
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	run("init")
	commit("old\n")
	write(t, folder, "RELEASED", run("rev-parse", "HEAD"))
	commit("old\nrecent\n")
	return folder
}

func TestEveryDifferenceFromTheRecordIsReported(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "api.txt", "kept\r\ngone\r\n")
	if err := compare(folder, "api.txt", []string{"gone", "kept"}); err != nil {
		t.Error(err)
	}
	err := compare(folder, "api.txt", []string{"kept", "added"})
	if err == nil || !strings.Contains(err.Error(), ": gone") || !strings.Contains(err.Error(), ": added") {
		t.Errorf("got %v, want the line that is gone and the one that was added", err)
	}
}

func TestRecordingDropsOnlyUnreleasedLines(t *testing.T) {
	for _, c := range []struct {
		name, record string
		edits        map[string]string // files to overwrite first
		offered      []string
		want, fault  string
	}{
		{name: "an unreleased line changes", record: "api.txt", offered: []string{"old", "new"}, want: "new\nold\n"},
		{name: "a released line is gone", record: "api.txt", offered: []string{"recent"}, want: "old\nrecent\n", fault: "stay true:\nold"},
		{
			name: "a released line was deleted from the file too", record: "api.txt", edits: map[string]string{"api.txt": "recent\n"},
			offered: []string{"new"}, want: "recent\n", fault: "stay true:\nold",
		},
		{
			name: "the released commit is missing", record: "api.txt", edits: map[string]string{"RELEASED": strings.Repeat("1", 40)},
			offered: []string{"recent"}, want: "old\nrecent\n", fault: "git ls-tree",
		},
		{name: "the record is newer than the release", record: "other.txt", offered: []string{"new"}, want: "new\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			folder := newRecords(t)
			for name, content := range c.edits {
				write(t, folder, name, content)
			}
			err := rewrite(folder, c.record, c.offered)
			if (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
				t.Errorf("the error is %v, want %q", err, c.fault)
			}
			if got, err := os.ReadFile(filepath.Join(folder, c.record)); string(got) != c.want {
				t.Errorf("the record is %q (%v), want %q", got, err, c.want)
			}
		})
	}
}
