package pool

// PerWorker holds a value for each worker, made when that worker first asks for it.
type PerWorker[T any] struct {
	Made  []*T // by worker; nil where it never asked
	maker func() *T
}

// Each returns a [PerWorker] whose values come from maker.
func Each[T any](workers int, maker func() *T) PerWorker[T] {
	return PerWorker[T]{make([]*T, Size(workers)), maker}
}

// Of returns a worker's own value.
func (k PerWorker[T]) Of(worker int) *T {
	if k.Made[worker] == nil {
		k.Made[worker] = k.maker()
	}
	return k.Made[worker]
}
