package report

import (
	"fmt"
	"strings"
)

// cutSection returns the text between a section's marks, and all that lies before and after that.
func cutSection(page, name string) (before, text, after string, err error) {
	begin, end := "<!-- "+name+" -->\n", "<!-- end -->"
	before, rest, begins := strings.Cut(page, begin)
	text, after, ends := strings.Cut(rest, end)
	if !begins || !ends {
		return "", "", "", fmt.Errorf("there is no part from <!-- %s --> to %s", name, end)
	}
	return before + begin, text, end + after, nil
}

func replace(page, name, text string) (string, error) {
	before, _, after, err := cutSection(page, name)
	return before + text + after, err
}
