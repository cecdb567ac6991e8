package licence

import (
	"bytes"
	"regexp"
	"strings"
)

var copyrightLine = regexp.MustCompile(`^[\s/*]*Copyright (\([Cc]\) |© )?\d{4}`)

// noticesInComments finds the code that Go took from elsewhere, such as Inferno's linker. Its terms are
// in no file of their own: they run from a copyright line to the end of that comment.
func noticesInComments(source []byte) (texts []string) {
	for {
		at := bytes.Index(source, []byte("Copyright "))
		if at < 0 {
			return texts
		}
		fromLine := source[bytes.LastIndexByte(source[:at], '\n')+1:]
		line, rest, _ := bytes.Cut(fromLine, []byte("\n"))
		if copyrightLine.Match(line) && !bytes.Contains(line, []byte("The Go Authors")) {
			var text string
			text, rest = cutComment(fromLine)
			texts = append(texts, text)
		}
		source = rest
	}
}

// cutComment starts within a comment of either kind. A ruled line ends it too, as it does Sun's notice.
func cutComment(source []byte) (text string, rest []byte) {
	isSlashed := bytes.HasPrefix(bytes.TrimSpace(source), []byte("//"))
	var lines []string
	for raw := range bytes.Lines(source) {
		line, hasSlashes := strings.CutPrefix(strings.TrimSpace(string(raw)), "//")
		if isSlashed && !hasSlashes || strings.HasPrefix(line, " ====") {
			break
		}
		source = source[len(raw):]
		line, _, closes := strings.Cut(line, "*/")
		lines = append(lines, strings.TrimSpace(strings.TrimLeft(line, "/*")))
		if closes {
			break
		}
	}
	return tidy(strings.Join(lines, "\n")), source
}
