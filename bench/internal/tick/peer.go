package tick

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Peer is an entrant that is a program of its own, which keeps its libraries out of this module.
//
// It reads little-endian float64s: the number of agents, the side, the range and the angle, and then
// the crowd's four columns. It writes its name as a line. Then for each byte that it reads it does a
// tick, and writes a line with the seconds that took, the number of pairs and their digest.
type Peer struct {
	Entrant
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

// PeerCommands returns the commands of tidwall/rtree and of SciPy, given the root of the repository.
func PeerCommands(root, python string) [][]string {
	dir := filepath.Join(root, "bench", "internal", "tick")
	return [][]string{
		{"go", "run", "-C", filepath.Join(dir, "rtree"), "."},
		{python, filepath.Join(dir, "kdtree.py")},
	}
}

// Start runs a peer and hands it the crowd. The caller must close it.
func (c *Crowd) Start(ctx context.Context, command []string, log io.Writer) (p *Peer, err error) {
	p = &Peer{process: exec.CommandContext(ctx, command[0], command[1:]...)}
	p.process.Env, p.process.Stderr = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1"), log
	if p.in, err = p.process.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := p.process.StdoutPipe()
	if err == nil {
		err = p.process.Start()
	}
	if err != nil {
		return nil, err
	}
	p.out, p.Tick = bufio.NewReader(out), p.tick
	if err := p.brief(c); err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(command, " "), errors.Join(err, p.Close()))
	}
	return p, nil
}

func (p *Peer) brief(c *Crowd) error {
	for _, numbers := range [][]float64{{float64(len(c.X)), c.Side, c.Range, c.Angle}, c.X, c.Y, c.FacingX, c.FacingY} {
		if err := binary.Write(p.in, binary.LittleEndian, numbers); err != nil {
			return err
		}
	}
	name, err := p.out.ReadString('\n')
	p.Name = strings.TrimSpace(name)
	return err
}

func (p *Peer) tick(context.Context) (took time.Duration, a Answer, err error) {
	var seconds float64
	if _, err = p.in.Write([]byte{0}); err == nil {
		_, err = fmt.Fscanln(p.out, &seconds, &a.Pairs, &a.Digest)
	}
	return time.Duration(seconds * float64(time.Second)), a, err
}

// Close ends the peer's input, and so the peer.
func (p *Peer) Close() error { return errors.Join(p.in.Close(), p.process.Wait()) }
