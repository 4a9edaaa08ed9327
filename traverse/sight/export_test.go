package sight

// Traced returns how many lines the last search traced.
func (f *Finder) Traced() (lines int) {
	for _, k := range f.workers {
		lines += k.traced
	}
	return lines
}
