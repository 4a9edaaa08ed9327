package cityjson

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// levels picks each object's level of detail. Their names, such as "1", "1.3" and "2.2", sort from coarse to fine.
type levels struct {
	wanted         string
	found          map[string]bool
	having, others int // objects with the wanted level, and with another
}

// levelNamed makes 2.0 the same as 2, since version 1.0 has them as numbers.
func levelNamed(written string) string { return cmp.Or(strings.TrimSuffix(written, ".0"), "0") }

// fits lets a whole level stand for its refinements.
func (l *levels) fits(level string) bool {
	return level == levelNamed(l.wanted) || strings.HasPrefix(level, l.wanted+".")
}

// choose takes the finest that fits. Without one it takes the next coarser, or else the coarsest.
func (l *levels) choose(offered []string) string {
	slices.Sort(offered)
	for _, level := range offered {
		l.found[level] = true
	}
	for _, level := range slices.Backward(offered) {
		if l.wanted == "" || l.fits(level) || level < l.wanted {
			return level
		}
	}
	return cmp.Or(offered...)
}

func (l *levels) note(chosen string) {
	if l.wanted == "" || l.fits(chosen) {
		l.having++
	} else {
		l.others++
	}
}

func (l *levels) review() (warning string, err error) {
	switch {
	case l.others == 0:
		return "", nil
	case l.having == 0:
		return "", fmt.Errorf("no object has the level of detail %s; the file has %s", l.wanted, strings.Join(slices.Sorted(maps.Keys(l.found)), ", "))
	}
	return fmt.Sprintf("%d of %d objects lack the level of detail %s, and are taken at another", l.others, l.others+l.having, l.wanted), nil
}
