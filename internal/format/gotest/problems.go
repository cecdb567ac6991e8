package gotest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchpad/internal/format/plaintext"
)

// problems gathers the lines that could not be read. Past the first few it keeps only their numbers.
type problems struct {
	explained []string
	others    []string
}

func (p *problems) add(l line, reason string) {
	const mostExplained = 10
	if len(p.explained) < mostExplained {
		p.explained = append(p.explained, fmt.Sprintf("Line %d was ignored, because %s: “%s”", l.number, reason, plaintext.Excerpt(l.text)))
	} else {
		p.others = append(p.others, strconv.Itoa(l.number))
	}
}

func (p *problems) sentences(failures []string) []string {
	const mostListed = 200
	sentences := slices.Concat(failures[:min(len(failures), mostListed)], p.explained)
	if count := len(p.others); count > 0 {
		listed := strings.Join(p.others[:min(count, mostListed)], ", ")
		if count > mostListed {
			listed += ", and so on to " + p.others[count-1]
		}
		sentences = append(sentences, fmt.Sprintf("%d more lines were ignored: %s.", count, listed))
	}
	return sentences
}
