package text

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// Largest is above any measure, and below what programs write for no data in float32.
const Largest = 1e38

// Number returns the float64 nearest to a decimal number. It refuses NaN, infinities and overflow.
func Number(s string) (value float64, ok bool) {
	if value, ok = shortDecimal(s); ok {
		return value, true
	}
	for i := range len(s) {
		if s[i] > '9' && s[i]|0x20 != 'e' || s[i] == ',' { // Go's own spellings, and what would cost an error
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(s, 64)
	return value, err == nil
}

// LocalNumber is [Number] for formats that part numbers by blanks, where a comma is a decimal one.
// It also reads what [Narrow] does.
func LocalNumber(s string) (value float64, ok bool) {
	if value, ok = Number(s); ok {
		return value, true
	}
	return Number(strings.Replace(Narrow(s), ",", ".", 1))
}

// Narrow turns full-width characters and a typeset minus into ASCII.
func Narrow(s string) string { return minuses.Replace(width.Fold.String(s)) }

var minuses = strings.NewReplacer("−", "-", "–", "-")

// Numbers reads each word as a [LocalNumber].
func Numbers(words []string) ([]float64, error) {
	values := make([]float64, len(words))
	for i, word := range words {
		var ok bool
		if values[i], ok = LocalNumber(word); !ok {
			return nil, fmt.Errorf("%s is not a finite number", Quote(word))
		}
	}
	return values, nil
}

var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// shortDecimal reads up to 15 digits with a small exponent or none. The digits and the power of ten
// are both exact as float64, so one division or product rounds correctly. With strconv alone, a text raster takes
// up to twice as long to read.
func shortDecimal(s string) (float64, bool) {
	sign := 1.0
	if s != "" && s[0] == '-' {
		sign, s = -1, s[1:]
	}
	whole, end := appendDigits(0, s, 0)
	digits, power := end, 0
	if end < len(s) && s[end] == '.' {
		whole, end = appendDigits(whole, s, end+1)
		digits, power = end-1, digits+1-end
	}
	if exponent := s[end:]; exponent != "" {
		if len(exponent) < 3 || len(exponent) > 5 || exponent[0]|0x20 != 'e' || exponent[1] != '+' && exponent[1] != '-' {
			return 0, false
		}
		size, end := appendDigits(0, exponent, 2)
		if end < len(exponent) {
			return 0, false
		}
		if exponent[1] == '-' {
			size = -size
		}
		power += int(size)
	}
	switch {
	case digits == 0 || digits > 15 || max(power, -power) >= len(powersOfTen):
		return 0, false
	case power > 0:
		return sign * float64(whole) * powersOfTen[power], true
	}
	return sign * float64(whole) / powersOfTen[-power], true
}

// appendDigits continues a whole number with the digits at a place, and returns where they end.
func appendDigits(whole int64, s string, at int) (_ int64, end int) {
	for ; at < len(s) && s[at]-'0' <= 9; at++ {
		whole = whole*10 + int64(s[at]-'0')
	}
	return whole, at
}

// IsNaN knows the ways that programs write a missing number.
func IsNaN(word string) bool {
	return word == "NA" || strings.EqualFold(strings.TrimPrefix(word, "-"), "nan")
}
