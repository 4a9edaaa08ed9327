package geotiff

import (
	"bufio"
	"compress/zlib"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
)

// codec is a kind of compression.
type codec struct {
	open     func(block *bufio.Reader) (io.Reader, error)
	mostGain float64 // bytes out per byte in
	predicts bool    // it obeys the predictor tag
}

const uncompressed = 1

var codecs = map[int]codec{
	uncompressed: {openPlain, 1, false},
	5:            {openLZW, 2731, true},
	8:            {openDeflate, 1032, true},
	32946:        {openDeflate, 1032, true},
	32773:        {openPackBits, 64, false},
	50000:        {openZSTD, 32768, true},
}

var otherCodecs = map[int]string{7: "JPEG", 34887: "LERC", 34925: "LZMA", 50001: "WebP"}

func openPlain(block *bufio.Reader) (io.Reader, error) { return block, nil }

func openLZW(block *bufio.Reader) (io.Reader, error) {
	return lzw.NewReader(block, lzw.MSB, 8), nil
}

func openDeflate(block *bufio.Reader) (io.Reader, error) { return zlib.NewReader(block) }

// openZSTD leaves nothing to close, since a decoder of concurrency 1 starts no goroutine.
func openZSTD(block *bufio.Reader) (io.Reader, error) {
	const widestWindow = 1 << 27 // that of the highest level
	return zstd.NewReader(block, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(widestWindow))
}

func openPackBits(block *bufio.Reader) (io.Reader, error) { return &packBits{rest: block}, nil }

// packBits unpacks a run at a time. One that is cut short leaves the reader short too.
type packBits struct {
	rest   *bufio.Reader
	run    []byte // what is unpacked and not yet read
	buffer [128]byte
}

func (p *packBits) Read(into []byte) (int, error) {
	for len(p.run) == 0 {
		head, err := p.rest.Peek(2)
		if err != nil {
			return 0, err
		}
		used := 1
		switch n := int(int8(head[0])); {
		case n == -128:
		case n < 0:
			p.run, used = p.buffer[:1-n], 2
			for i := range p.run {
				p.run[i] = head[1]
			}
		default:
			run, _ := p.rest.Peek(n + 2) // the next call meets any error
			p.run, used = p.buffer[:copy(p.buffer[:], run[1:])], len(run)
		}
		_, _ = p.rest.Discard(used) // they are buffered
	}
	n := copy(into, p.run)
	p.run = p.run[n:]
	return n, nil
}

// verify reads past a block's last row, which is when a checksum is compared.
func verify(unpacked io.Reader) error {
	if _, err := unpacked.Read(make([]byte, 1)); errors.Is(err, zlib.ErrChecksum) || errors.Is(err, zstd.ErrCRCMismatch) {
		return err
	}
	return nil
}
