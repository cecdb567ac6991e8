// Package plaintext handles text that comes from outside. [Decode] reads it however it was saved, and [Line]
// and [Lines] remove the characters that could control a terminal.
package plaintext

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Decode reads UTF-8, or the UTF-16 that PowerShell writes. It drops a byte order mark.
func Decode(raw []byte) string {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(raw, []byte("\xff\xfe")) || len(raw) >= 4 && raw[0] != 0 && raw[1] == 0 && raw[3] == 0:
		order = binary.LittleEndian
	case bytes.HasPrefix(raw, []byte("\xfe\xff")) || len(raw) >= 4 && raw[1] != 0 && raw[0] == 0 && raw[2] == 0:
		order = binary.BigEndian
	default:
		return strings.TrimPrefix(string(raw), "\ufeff")
	}
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = order.Uint16(raw[2*i:])
	}
	return strings.TrimPrefix(string(utf16.Decode(units)), "\ufeff")
}

// Steers reports whether a character can move a terminal's cursor or reorder its text.
func Steers(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Line makes one harmless line of any text.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case Steers(r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// Lines is like [Line], but keeps line breaks and tabs.
func Lines(text string) string {
	return strings.Map(func(r rune) rune {
		if Steers(r) && r != '\n' && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, text)
}

// Excerpt shortens text that a message quotes.
func Excerpt(text string) string {
	const longest = 80
	if text = strings.Join(strings.Fields(text[:min(len(text), 4*longest)]), " "); len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return Line(text)
}
