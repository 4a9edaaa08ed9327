package load

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/format"
)

// standardInput is the path that stands for it.
const standardInput = "-"

// opener opens a file by name. Nil is the file system and standard input.
type opener func(path string) (io.ReadCloser, error)

func (open opener) file(path string) (io.ReadCloser, error) {
	switch {
	case open != nil:
		return open(path)
	case path == standardInput:
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(path)
}

// stored is an open file that can be read anywhere.
type stored struct {
	*io.SectionReader
	io.Closer
}

// contentOf returns all of a file, unpacked if it is gzipped. Of one that is not to be read, such as a
// point cloud, it may return only the start. So it may of a TIFF, and then the caller closes the file.
func contentOf(ctx context.Context, open opener, path string, seeks bool) (string, *stored, error) {
	type result struct {
		content string
		rest    *stored
		err     error
		fault   any
	}
	done := make(chan result, 1)
	go func() { // since nothing interrupts the wait for a terminal or a pipe
		var r result
		defer func() {
			r.fault = recover()
			done <- r
		}()
		r.content, r.rest, r.err = readFile(ctx, open, path, seeks)
	}()
	select {
	case <-ctx.Done():
		go func() { (<-done).rest.close() }()
		return "", nil, ctx.Err()
	case r := <-done:
		if r.fault != nil {
			panic(r.fault) // where the caller can recover
		}
		if r.err == nil && strings.HasPrefix(r.content, format.GzipMagic) {
			r.content, r.err = gunzip(ctx, r.content)
		}
		return r.content, r.rest, r.err
	}
}

func (s *stored) close() {
	if s != nil {
		_ = s.Close() // it was only read
	}
}

func readFile(ctx context.Context, open opener, path string, seeks bool) (content string, rest *stored, err error) {
	file, err := open.file(path)
	if err != nil {
		return "", nil, err
	}
	defer func() {
		if rest == nil {
			_ = file.Close() // it was only read
		}
	}()
	size := 0
	if known, ok := file.(fs.File); ok {
		if info, err := known.Stat(); err == nil && info.IsDir() {
			return "", nil, errors.New("it is a directory; name the files in it")
		} else if err == nil && info.Mode().IsRegular() {
			size = int(info.Size())
		}
	}
	head, err := drain(ctx, io.LimitReader(file, format.HeadSize), min(size, format.HeadSize))
	if err != nil || len(head) < format.HeadSize || format.HeadSuffices(head, size) {
		return head, nil, err
	}
	if anywhere, ok := file.(io.ReaderAt); ok && seeks && size > 0 && path != standardInput && format.IsTIFF(head, size) {
		return head, &stored{io.NewSectionReader(anywhere, 0, int64(size)), file}, nil
	}
	content, err = drain(ctx, io.MultiReader(strings.NewReader(head), file), size)
	return content, nil, err
}

// drain reads to the end, where a size is likely but not sure.
func drain(ctx context.Context, r io.Reader, size int) (string, error) {
	var content strings.Builder
	content.Grow(size)
	err := eachPiece(ctx, r, func(piece []byte) {
		content.Grow(len(piece)) // which doubles, as Write does not
		content.Write(piece)
	})
	return content.String(), err
}

func eachPiece(ctx context.Context, r io.Reader, take func(piece []byte)) error {
	for piece := make([]byte, 1<<15); ctx.Err() == nil; {
		n, err := r.Read(piece)
		if take(piece[:n]); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}
