package link

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"

	"benchpad/internal/result"
)

// JSON has no raw control characters, so these can stand for the numbers that were taken out of it.
const (
	endOfText   = 0
	figureMark  = 1
	samplesMark = 2
)

const (
	// Samples lie on a log scale with this many steps to a factor of e: a step is 0.4%.
	stepsPerE = 250
	// Figures of three digits are numbered in order, with 900 to a power of ten.
	perDecade = 900
	// sampleBytes is what a sample counts for towards [LargestBytes].
	sampleBytes = 10
)

var errDamaged = errors.New("the link is complete, but its content is damaged")

var numbers = regexp.MustCompile(`"(?:\w+Ns|ratio\w*|gcCyclesPerOp)":(\[[^\]]*\]|[\d.e+-]+)`)

// pack returns the text, the figures and the samples. Each number is its step from the one before.
func pack(document result.Document) (sections [3][]byte, err error) {
	if err := document.Validate(); err != nil {
		return sections, err
	}
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(rounded(document)); err != nil {
		return sections, err
	}
	whole, copied, sampleCount := buffer.Bytes(), 0, 0
	var text []byte
	var figures, samples steps
	for _, at := range numbers.FindAllSubmatchIndex(whole, -1) {
		literal, mark := whole[at[2]:at[3]], byte(figureMark)
		var list []float64
		if literal[0] == '[' && json.Unmarshal(literal, &list) == nil {
			mark, sampleCount = samplesMark, sampleCount+len(list)
			samples.data = binary.AppendVarint(samples.data, int64(len(list)))
			for _, sample := range list {
				samples.put(int64(math.Round(math.Log(sample) * stepsPerE)))
			}
		} else if number, isShort := figureNumber(string(literal)); isShort {
			figures.put(number)
		} else {
			continue
		}
		text, copied = append(append(text, whole[copied:at[2]]...), mark), at[3]
	}
	text = append(append(text, whole[copied:]...), endOfText)
	if len(text)+len(figures.data)+len(samples.data)+sampleBytes*sampleCount > LargestBytes {
		return sections, errors.New("the result is too large for a link: use the file")
	}
	return [3][]byte{text, figures.data, samples.data}, nil
}

func figureNumber(literal string) (number int64, isShort bool) {
	value, _ := strconv.ParseFloat(literal, 64)
	if value <= 0 || value == 1 {
		return 0, false
	}
	var first, rest, exponent int64
	_, _ = fmt.Sscanf(strconv.FormatFloat(value, 'e', 2, 64), "%d.%de%d", &first, &rest, &exponent) // It is written so.
	number = exponent*perDecade + (first-1)*100 + rest
	return number, figureValue(number) == value
}

func figureText(number int64) string {
	exponent := int64(math.Floor(float64(number) / perDecade))
	return fmt.Sprintf("%de%d", 100+number-exponent*perDecade, exponent-2)
}

func figureValue(number int64) float64 {
	value, _ := strconv.ParseFloat(figureText(number), 64)
	return value
}

func unpack(packed []byte) ([]byte, error) {
	text, rest, found := bytes.Cut(packed, []byte{endOfText})
	figureCount := bytes.Count(text, []byte{figureMark})
	if !found || figureCount > len(rest) {
		return nil, errDamaged
	}
	figures, samples := steps{data: rest}, steps{data: rest}
	for range figureCount {
		samples.step()
	}
	size := int64(len(packed))
	var whole []byte
	for _, char := range text {
		switch char {
		case figureMark:
			whole = append(whole, figureText(figures.next())...)
		case samplesMark:
			count := samples.step()
			if count < 0 || count > int64(len(samples.data)) {
				return nil, errDamaged
			}
			if size += count * sampleBytes; size > LargestBytes {
				return nil, ErrTooLarge
			}
			whole = append(whole, '[')
			for i := range count {
				if i > 0 {
					whole = append(whole, ',')
				}
				whole = strconv.AppendFloat(whole, math.Exp(float64(samples.next())/stepsPerE), 'g', 5, 64)
			}
			whole = append(whole, ']')
		default:
			whole = append(whole, char)
		}
	}
	if samples.isShort {
		return nil, errDamaged
	}
	return whole, nil
}

// steps is a series of whole numbers, kept as the varints of their differences.
type steps struct {
	data    []byte
	last    int64
	isShort bool
}

func (s *steps) put(number int64) {
	s.data, s.last = binary.AppendVarint(s.data, number-s.last), number
}

func (s *steps) step() int64 {
	step, size := binary.Varint(s.data)
	s.data, s.isShort = s.data[max(0, size):], s.isShort || size <= 0
	return step
}

func (s *steps) next() int64 {
	s.last += s.step()
	return s.last
}
