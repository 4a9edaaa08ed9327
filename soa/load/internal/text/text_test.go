package text

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestDecodeRecoversTheText(t *testing.T) {
	for _, c := range []struct {
		saved encoding.Encoding
		text  string
	}{
		{unicode.UTF8BOM, "x,hêtre\n"},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "x,ブナ\n"},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "x,ブナ\n"},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "x,ブナ\n"},
		{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "x,ブナ\n"},
		{japanese.ShiftJIS, "x,トドマツ,杉,ひのき\n"},
		{japanese.ShiftJIS, "x,スギ\ny,ヒノキ\n"},
		{charmap.Windows1252, "x,mélèze\n"},
		{charmap.Windows1252, "x,Young’s birch\n"},
		{charmap.Windows1252, "x,chêne d’Amérique – été\n"},
	} {
		saved, err := c.saved.NewEncoder().String(c.text)
		if got := Decode(saved); err != nil || got != c.text {
			t.Errorf("%v: got %q, %v; want %q", c.saved, got, err, c.text)
		}
	}
	if got := Decode("a\r\nb\rc\n"); got != "a\nb\nc\n" {
		t.Errorf("line ends: got %q", got)
	}
}

func TestNumberHasTheBitsOfStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching(`[-+]?[0-9]{0,17}\.?[0-9]{0,17}([eE][-+]?[0-9]{1,3})?`).Draw(t, "number")
		want, err := strconv.ParseFloat(s, 64)
		got, ok := Number(s)
		if ok != (err == nil) || ok && math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("got %v, %v; want %v, %v", got, ok, want, err)
		}
	})
}

func TestNumberRefusesWhatIsNotAFiniteDecimal(t *testing.T) {
	for _, s := range []string{"", "-", ".", "1.2.3", "NaN", "inf", "1e999", "0x1p2", "1_000", "1 000", "2m"} {
		if got, ok := Number(s); ok {
			t.Errorf("%q was read as %v", s, got)
		}
	}
}

func FuzzDecodeGivesUTF8WithOneKindOfLineEnd(f *testing.F) {
	for _, content := range []string{"a\r\nb\r", "\xff\xfex\x00\r\x00", "\xfe\xff\x00x", "\x83\x75\x83\x69", "m\xe9l\xe8ze", "\xef\xbb\xbfx"} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if got := Decode(content); !utf8.ValidString(got) || strings.Contains(got, "\r") || len(got) > 3*len(content) {
			t.Errorf("got %q", got)
		}
	})
}

func FuzzNumberHasTheBitsOfStrconv(f *testing.F) {
	for _, s := range []string{"-0", "1.", ".5", "123456789.012345", "1e-7", "-2.5E+021", "+2"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		want, err := strconv.ParseFloat(s, 64)
		if got, ok := Number(s); ok && (err != nil || math.Float64bits(got) != math.Float64bits(want)) {
			t.Errorf("got %v; want %v, %v", got, want, err)
		}
	})
}
