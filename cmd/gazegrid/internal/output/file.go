package output

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// File is one output: a draft that will replace its target, or a stream that is written in place.
// After a failed write it cannot be committed, even if the writer took no notice.
type File struct {
	path     string      // as the user gave it
	existing fs.FileInfo // what is there now, or nil
	target   string      // the path with links followed; empty for a stream
	open     *os.File
	failure  error

	// Outdates are the endings of files beside it that describe what it replaces. They go when it is committed.
	Outdates []string
}

// IsStream reports whether a path leads to what must be written in place: a device, a pipe, or the
// log that standard output or standard error is sent to.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (isStandard(info) || !info.Mode().IsRegular() && !info.IsDir())
}

func isStandard(file fs.FileInfo) bool {
	out, _ := os.Stdout.Stat()
	log, _ := os.Stderr.Stat()
	return os.SameFile(file, out) || os.SameFile(file, log)
}

// isTwoWay reports whether what is written to a file is not what is read from it, as with a terminal.
func isTwoWay(file fs.FileInfo) bool { return file.Mode()&(fs.ModeCharDevice|fs.ModeSocket) != 0 }

func (f *File) isDraft() bool { return f.target != "" }

// locate follows links, also to a file that is yet to be made. It never tidies a path, since ".."
// after a linked folder does not lead where it seems to.
func (f *File) locate() (err error) {
	if f.existing, err = os.Stat(f.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if IsStream(f.path) {
		return nil
	}
	for f.target = f.path; ; {
		next, err := os.Readlink(f.target)
		if err != nil {
			return nil
		}
		if !filepath.IsAbs(next) {
			next = folderOf(f.target) + next
		}
		f.target = next
	}
}

// folderOf is empty, or ends in a separator.
func folderOf(path string) string {
	folder, _ := filepath.Split(path)
	return folder
}

func (f *File) clashesWith(other *File) bool {
	if !f.isDraft() || !other.isDraft() {
		return os.SameFile(f.existing, other.existing) && !isTwoWay(f.existing) && !isStandard(f.existing)
	}
	here, _ := os.Stat(folderOf(f.target) + ".")
	there, _ := os.Stat(folderOf(other.target) + ".")
	return os.SameFile(here, there) && filepath.Base(f.target) == filepath.Base(other.target)
}

// openStream waits, for a named pipe, until it has a reader.
func (f *File) openStream() (err error) {
	flags := os.O_WRONLY
	if f.existing.Mode().IsRegular() {
		flags |= os.O_APPEND
	}
	f.open, err = os.OpenFile(f.path, flags, 0)
	return err
}

func (f *File) openDraft() (err error) {
	name := folderOf(f.target) + ".gazegrid-" + rand.Text() + ".part"
	if f.existing == nil {
		f.open, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		return err
	}
	old, err := os.OpenFile(f.target, os.O_WRONLY, 0) // renaming alone would replace a read-only file
	if err != nil {
		return err
	}
	old.Close()
	if f.open, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
		return fmt.Errorf("no new file can be made beside it: %w", cause(err))
	}
	keepOwner(f.open, f.existing)
	_ = f.open.Chmod(f.existing.Mode().Perm()) // some file systems have no permissions to keep
	return nil
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.open.Write(p)
	return n, f.note(err)
}

// WriteAt fails for a stream, unless it is a device that can seek.
func (f *File) WriteAt(p []byte, offset int64) (int, error) {
	n, err := f.open.WriteAt(p, offset)
	if err != nil && !f.isDraft() && !isTwoWay(f.existing) {
		err = errors.New("this format needs a file of its own, not a pipe")
	}
	return n, f.note(err)
}

func (f *File) note(err error) error {
	if err != nil && f.failure == nil {
		f.failure = f.explain(err)
	}
	return f.failure
}

func (f *File) finish() error {
	switch {
	case f.open == nil:
		return nil
	case f.isDraft():
		return f.note(cmp.Or(f.open.Sync(), f.open.Close()))
	}
	return f.note(f.open.Close())
}

func (f *File) takePlace() error {
	if !f.isDraft() {
		return nil
	}
	if err := os.Rename(f.open.Name(), f.target); err != nil {
		return f.note(err)
	}
	for _, ending := range f.Outdates {
		for _, path := range []string{f.path + ending, f.target + ending} {
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%s is written, but %s describes the old file and cannot be removed: %w", f.path, path, cause(err))
			}
		}
	}
	return nil
}

func (f *File) discard() {
	if f.open == nil {
		return
	}
	f.open.Close()
	if f.isDraft() {
		os.Remove(f.open.Name())
	}
}

func (f *File) explain(err error) error { return Explain(f.path, err) }

// Explain says that an output cannot be written and why, by the name that the user knows.
func Explain(name string, err error) error {
	return fmt.Errorf("cannot write %s: %w", name, cause(err))
}

// cause drops the path from an error of the file system.
func cause(err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		return withPath.Err
	}
	if withPaths, ok := errors.AsType[*os.LinkError](err); ok {
		return withPaths.Err
	}
	return err
}
