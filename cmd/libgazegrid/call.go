package main

/*
#include <stdlib.h>
#include "gazegrid.h"

static inline void tell_progress(gazegrid_job *job, double share) {
	if (job->progress != NULL) job->progress(job->context, share);
}

static inline void tell_warning(gazegrid_job *job, const char *message) {
	if (job->warning != NULL) job->warning(job->context, message);
}
*/
import "C"

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/cmd/libgazegrid/internal/host"
)

// call is one call of the library.
type call struct {
	*study.Job
	caller *host.Caller
	held   map[string][]byte // the content of files in memory
	bands  []string          // of the optics
}

// serve does the work of a call, and returns its status.
func serve(job *C.gazegrid_job, work func(context.Context, *call) error) C.int {
	if job == nil {
		job = &C.gazegrid_job{size: C.sizeof_gazegrid_job}
	}
	if _, err := sized("job", job); err != nil {
		return C.GAZEGRID_BAD_INPUT // and there may be no room for a message
	}
	err := host.Run(func(ctx context.Context, caller *host.Caller) error {
		if job.workers < 0 {
			return fmt.Errorf("workers is %d; it cannot be negative", job.workers)
		}
		c := &call{caller: caller, Job: study.NewJob(int(job.workers), caller.Progress, func(message string) {
			text := C.CString(message)
			defer C.free(unsafe.Pointer(text))
			caller.Do(func() { C.tell_warning(job, text) })
		})}
		c.Spell = spellAsFields
		c.prepareSource()
		if err := work(ctx, c); err != nil {
			return err
		}
		c.Conclude()
		return nil
	}, func() bool {
		return atomic.LoadInt32((*int32)(&job.cancel)) != 0
	}, func(share float64) {
		C.tell_progress(job, C.double(share))
	})
	room := unsafe.Slice((*byte)(unsafe.Pointer(&job.error)), len(job.error))
	if room[0] = 0; err != nil {
		message := err.Error()
		copy(room, strings.ToValidUTF8(message[:min(len(message), len(room)-1)], "")+"\x00")
	}
	return statusOf(err)
}

func statusOf(err error) C.int {
	_, isBug := errors.AsType[*host.Bug](err)
	_, isOfFile := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
		return C.GAZEGRID_OK
	case isBug:
		return C.GAZEGRID_BUG
	case errors.Is(err, context.Canceled):
		return C.GAZEGRID_CANCELLED
	case errors.Is(err, errNoRoom):
		return C.GAZEGRID_NO_ROOM
	case errors.Is(err, fs.ErrNotExist):
		return C.GAZEGRID_NOT_FOUND
	case isOfFile:
		return C.GAZEGRID_UNREADABLE
	}
	return C.GAZEGRID_BAD_INPUT
}

var flagName = regexp.MustCompile(`--[a-z-]+`)

// asFields rewrites the flags that an option's error names as the fields of gazegrid.h.
func asFields(errs ...error) error {
	err := errors.Join(errs...)
	if err == nil {
		return nil
	}
	return errors.New(spellAsFields(err.Error()))
}

func spellAsFields(message string) string {
	return flagName.ReplaceAllStringFunc(message, strings.NewReplacer("--map", "step", "--", "", "-", "_").Replace)
}

// sized returns one of the header's structs, which begin with their size. For nil it is all zeros.
// If it has one of the sizes of earlier releases, the result is a copy whose newer fields are zero.
func sized[T any](name string, given *T, earlier ...uintptr) (*T, error) {
	if given == nil {
		return new(T), nil
	}
	size := uintptr(*(*C.size_t)(unsafe.Pointer(given)))
	if slices.Contains(earlier, size) {
		whole := new(T)
		copy(unsafe.Slice((*byte)(unsafe.Pointer(whole)), size), unsafe.Slice((*byte)(unsafe.Pointer(given)), size))
		return whole, nil
	}
	if size != unsafe.Sizeof(*given) {
		return nil, fmt.Errorf("%s has a size of %d, not %d: it lacks GAZEGRID_INIT, or is for a later library", name, size, unsafe.Sizeof(*given))
	}
	return given, nil
}

// view returns the caller's array without copying it.
func view[T, P any](name string, first *P, count C.size_t) ([]T, error) {
	const most = 1 << 31
	switch {
	case count >= most:
		return nil, fmt.Errorf("%s has %d entries, and the most is %d", name, count, most-1)
	case count > 0 && first == nil:
		return nil, fmt.Errorf("%s is NULL, and should have %d entries", name, count)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(first)), count), nil
}
