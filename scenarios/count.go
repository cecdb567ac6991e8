package scenarios

import (
	"errors"
	"strconv"
	"strings"
)

var (
	errNotNumber  = errors.New("is not a number")
	errNotWhole   = errors.New("is not a whole number")
	errAmbiguous  = errors.New("is ambiguous, because a dot can be a decimal point or a thousands separator")
	errOutOfRange = errors.New("is out of range")
)

// Every count this long is exact in JavaScript too.
const maxCountDigits = 15

var groupMarks = strings.NewReplacer("_", ",", " ", ",", "\u00a0", ",", "\u202f", ",")

// ParseCount reads 100000, 100,000, 100_000, 1e5 and 100k alike. The page has a
// twin of it; testdata/counts.json holds the two together.
func ParseCount(text string) (int64, error) {
	text = groupMarks.Replace(strings.ToLower(strings.TrimSpace(text)))
	text, negative := strings.CutPrefix(text, "-")
	number, exponent, scaled := cutScale(text)
	grouped, fraction, hasDot := strings.Cut(number, ".")
	whole, ok := ungroup(grouped)
	if !ok || hasDot && !isDigits(fraction) {
		return 0, errNotNumber
	}
	if !scaled && len(fraction) == 3 {
		return 0, errAmbiguous
	}
	fraction = strings.TrimRight(fraction, "0")
	if len(fraction) > exponent {
		return 0, errNotWhole
	}
	digits := strings.TrimLeft(whole+fraction+strings.Repeat("0", exponent-len(fraction)), "0")
	if len(digits) > maxCountDigits {
		return 0, errOutOfRange
	}
	count, err := strconv.ParseInt("0"+digits, 10, 64)
	if negative {
		count = -count
	}
	return count, err
}

// cutScale takes off a trailing k, m or exponent, and returns it as a power of ten.
func cutScale(text string) (number string, exponent int, found bool) {
	if number, found = strings.CutSuffix(text, "k"); found {
		return strings.TrimSuffix(number, ","), 3, true
	}
	if number, found = strings.CutSuffix(text, "m"); found {
		return strings.TrimSuffix(number, ","), 6, true
	}
	number, power, _ := strings.Cut(text, "e")
	if power = strings.TrimPrefix(power, "+"); isDigits(power) && len(power) <= 3 {
		exponent, _ = strconv.Atoi(power)
		return number, exponent, true
	}
	return text, 0, false
}

// ungroup insists on groups of three, so that a decimal comma is never read as thousands.
func ungroup(text string) (digits string, ok bool) {
	groups := strings.Split(text, ",")
	if len(groups) > 1 && (len(groups[0]) > 3 || strings.HasPrefix(text, "0")) {
		return "", false
	}
	for i, group := range groups {
		if !isDigits(group) || i > 0 && len(group) != 3 {
			return "", false
		}
	}
	return strings.Join(groups, ""), true
}

func isDigits(text string) bool {
	return text != "" && strings.Trim(text, "0123456789") == ""
}

// FormatCount writes a count with commas between its thousands.
func FormatCount(count int) string {
	text := strconv.Itoa(count)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
