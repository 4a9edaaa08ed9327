package pool

// Kit holds a value for each worker, made when that worker first asks for it.
type Kit[T any] struct {
	Made  []*T // by worker; nil where it never asked
	maker func() *T
}

// Each returns a kit for a job's workers.
func Each[T any](workers int, maker func() *T) Kit[T] {
	return Kit[T]{make([]*T, Size(workers)), maker}
}

// Of returns a worker's own value.
func (k Kit[T]) Of(worker int) *T {
	if k.Made[worker] == nil {
		k.Made[worker] = k.maker()
	}
	return k.Made[worker]
}
