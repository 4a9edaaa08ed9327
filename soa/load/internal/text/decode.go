// Package text turns the bytes of a file into lines and numbers, for every text format.
package text

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\xef\xbb\xbf"

// Decode returns the content as UTF-8 with "\n" line ends and no byte order mark.
// It tells UTF-8, UTF-16, Shift-JIS and Windows-1252 apart by the content alone.
func Decode(content string) string {
	s := strings.TrimPrefix(toUTF8(content), byteOrderMark)
	if strings.Contains(s, "\r") {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	}
	return s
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

// looksJapanese weighs the bytes that begin kana and common kanji against those of accented
// Latin letters. Validity is not enough: "mélèze" in Windows-1252 is valid Shift-JIS.
func looksJapanese(s string) bool {
	kana, accents := 0, 0
	for i := range len(s) {
		switch b := s[i]; {
		case b >= 0x81 && b <= 0x9f:
			kana++
		case b >= 0xe0:
			accents++
		}
	}
	return kana > 0 && kana >= accents
}
