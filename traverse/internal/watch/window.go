package watch

// A window is a rectangle of a map, in columns and rows.
type window struct{ first, size [2]int }

func (r window) len() int { return r.size[0] * r.size[1] }

// at returns the column and row on the map of one of the window's eyes.
func (r window) at(eye int) (col, row int) {
	return r.first[0] + eye%r.size[0], r.first[1] + eye/r.size[0]
}

func (r window) holds(col, row int) bool {
	return uint(col-r.first[0]) < uint(r.size[0]) && uint(row-r.first[1]) < uint(r.size[1])
}

// split cuts a window into windows with sides up to a length.
func (r window) split(side int) (parts []window) {
	for row := 0; row < r.size[1]; row += side {
		for col := 0; col < r.size[0]; col += side {
			parts = append(parts, window{
				first: [2]int{r.first[0] + col, r.first[1] + row},
				size:  [2]int{min(side, r.size[0]-col), min(side, r.size[1]-row)},
			})
		}
	}
	return parts
}

// around returns windows that cover r except for an inner window.
func (r window) around(inner window) []window {
	if inner.len() == 0 {
		return []window{r}
	}
	left, top := inner.first[0]-r.first[0], inner.first[1]-r.first[1]
	right, bottom := inner.first[0]+inner.size[0], inner.first[1]+inner.size[1]
	return []window{
		{r.first, [2]int{r.size[0], top}},
		{[2]int{r.first[0], bottom}, [2]int{r.size[0], r.size[1] - top - inner.size[1]}},
		{[2]int{r.first[0], inner.first[1]}, [2]int{left, inner.size[1]}},
		{[2]int{right, inner.first[1]}, [2]int{r.size[0] - left - inner.size[0], inner.size[1]}},
	}
}

// rows appends the number of each of the window's eyes on a map so many columns wide.
func (r window) rows(rows []int32, cols int) []int32 {
	for row := r.first[1]; row < r.first[1]+r.size[1]; row++ {
		for col := range r.size[0] {
			rows = append(rows, int32(row*cols+r.first[0]+col))
		}
	}
	return rows
}
