// Package text turns the bytes of a file into lines and numbers, for every text format.
package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\xef\xbb\xbf"

// Decode returns the content as UTF-8 with "\n" line ends and no byte order mark.
// It tells UTF-8, UTF-16, Shift-JIS and Windows-1252 apart by the content alone. The detectors of
// libraries are made for prose, and misread a table whose only words are a few labels.
func Decode(content string) string {
	s := strings.TrimPrefix(toUTF8(content), byteOrderMark)
	if strings.Contains(s, "\r") {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	}
	return s
}

// DecodeAs returns content of a named encoding as UTF-8. A byte order mark overrules the name.
func DecodeAs(content, name string) (string, error) {
	named, err := htmlindex.Get(name)
	if err != nil {
		return "", fmt.Errorf("the encoding %q is not known; name one such as utf-8, windows-1252, iso-8859-2 or shift_jis", name)
	}
	decoded, _, err := transform.String(unicode.BOMOverride(named.NewDecoder()), content)
	return decoded, err
}

func toUTF8(content string) string {
	if order, ok := utf16Order(content); ok {
		return convert(content, unicode.UTF16(order, unicode.IgnoreBOM))
	}
	if utf8.ValidString(content) {
		return content
	}
	content = strings.TrimPrefix(content, byteOrderMark)
	if looksJapanese(content) {
		if s := convert(content, japanese.ShiftJIS); !strings.ContainsRune(s, utf8.RuneError) {
			return s
		}
	}
	return convert(content, charmap.Windows1252)
}

func convert(content string, from encoding.Encoding) string {
	s, _ := from.NewDecoder().String(content) // these decoders replace bad bytes, and never fail
	return s
}

// utf16Order knows UTF-16 by its mark, or by the zero bytes of two ASCII characters.
func utf16Order(s string) (unicode.Endianness, bool) {
	switch {
	case strings.HasPrefix(s, "\xff\xfe"), len(s) >= 4 && s[0] != 0 && s[1] == 0 && s[3] == 0:
		return unicode.LittleEndian, true
	case strings.HasPrefix(s, "\xfe\xff"), len(s) >= 4 && s[0] == 0 && s[1] != 0 && s[2] == 0:
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}

// looksJapanese weighs the bytes that begin kana and common kanji against those of Latin words.
// Validity is not enough: "mélèze" and "Young’s" in Windows-1252 are valid Shift-JIS.
func looksJapanese(s string) bool {
	within := func(i int, low, high byte) bool { return i >= 0 && i < len(s) && s[i] >= low && s[i] <= high }
	kana, latin := 0, 0
	for i := range len(s) {
		inWord := within(i+1, 'a', 'z') && (within(i+2, 'a', 'z') || within(i-1, 'A', 'z') && !within(i-2, 0x80, 0xff))
		switch {
		case within(i, 0x81, 0x9f) && !inWord:
			kana++
		case within(i, 0xe0, 0xff):
			latin++
		}
	}
	return kana > 0 && kana >= latin
}
