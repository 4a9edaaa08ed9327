package text

import (
	"fmt"
	"strconv"
	"strings"
)

// Lines is a place in a text. A copy of it is a bookmark.
type Lines struct {
	Rest   string // what is still to be read
	Number int    // of the line last read, from 1
}

// Next returns the next line without its end, or false after the last.
func (l *Lines) Next() (string, bool) {
	if l.Rest == "" {
		return "", false
	}
	var line string
	line, l.Rest, _ = strings.Cut(l.Rest, "\n")
	l.Number++
	return line, true
}

// NextWords returns the words of the next line, up to any comment.
func (l *Lines) NextWords() []string {
	line, _ := l.Next()
	line, _, _ = strings.Cut(line, "#")
	return strings.Fields(line)
}

// Errorf returns an error that names the line last read.
func (l *Lines) Errorf(format string, args ...any) error {
	return ErrorAt(l.Number, format, args...)
}

// ErrorAt returns an error that names a line.
func ErrorAt(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}

// Word splits off the first run of characters between blanks. It is empty if there is none.
func Word(s string) (word, rest string) {
	start := 0
	for start < len(s) && s[start] <= ' ' {
		start++
	}
	end := start
	for end < len(s) && s[end] > ' ' {
		end++
	}
	return s[start:end], s[end:]
}

// Quote makes a piece of a file safe and short enough for a message.
func Quote(s string) string {
	const longest = 80
	if len(s) > longest {
		s = strings.ToValidUTF8(s[:longest], "") + "…"
	}
	return strconv.Quote(s)
}
