//go:build embree

package main

import (
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestAReportRewritesTheFiguresAndKeepsTheProse(t *testing.T) {
	published, err := os.ReadFile("../../BENCHMARKS.md")
	if err != nil {
		t.Fatal(err)
	}
	marked := regexp.MustCompile(`(?s)(<!-- \w+ -->\n).*?(<!-- end -->)`)
	prose, root := marked.ReplaceAllString(string(published), "$1$2"), t.TempDir()
	const kept = "Figures of another run.\n"
	otherParts := regexp.MustCompile(`<!-- (agents|neon|cliffs|watertight|reading|awkward|python|regions) -->\n`)
	before := otherParts.ReplaceAllString(prose, "${0}"+kept)
	path := filepath.Join(root, "BENCHMARKS.md")
	if err := os.WriteFile(path, []byte(before), 0o666); err != nil {
		t.Fatal(err)
	}
	if output, err := loadgen(t, "report", "gazes", "anygaze", "worlds", "light", "lidar", "--root", root, "--shrink", "1000", "--runs", "1"); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if marked.ReplaceAllString(string(page), "$1$2") != prose || strings.Count(string(page), "-->\n"+kept+"<!-- end") != strings.Count(before, kept) {
		t.Error("the prose or another part has changed")
	}
	if strings.Contains(string(page), "-->\n<!-- end") || !strings.Contains(string(page), "divided by 1000") {
		t.Errorf("a part is empty, or the trial is not owned up to:\n%s", page)
	}
	for _, link := range regexp.MustCompile(`docs/img/[\w-]+\.png`).FindAllString(prose, -1) {
		file, err := os.Open(filepath.Join(root, link))
		if err == nil {
			_, err = png.Decode(file)
			file.Close()
		}
		if err != nil {
			t.Error(err)
		}
	}
}
