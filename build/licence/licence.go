// Package licence collects the licences of the code that a build bundles. [OfGo] finds those of Go packages
// and [OfBundles] those of npm packages, and [Format] writes them as one file.
package licence

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// FileName is what the site and the archives call the list.
const FileName = "licences.txt"

// A Notice is the text that must go with one piece of bundled code.
type Notice struct{ Component, Text string }

// Format lists each text once, under all that it covers. The order of the notices makes no difference.
func Format(heading string, notices []Notice) []byte {
	var texts []string
	covered := map[string]map[string]bool{}
	for _, notice := range slices.SortedFunc(slices.Values(notices), byComponent) {
		key := words(notice.Text)
		if covered[key] == nil {
			covered[key] = map[string]bool{}
			texts = append(texts, notice.Text)
		}
		covered[key][notice.Component] = true
	}
	list := bytes.NewBufferString(heading + "\n")
	rule := strings.Repeat("=", 80)
	for _, text := range texts {
		components := strings.Join(slices.Sorted(maps.Keys(covered[words(text)])), "\n")
		fmt.Fprintf(list, "\n%s\n%s\n%s\n\n%s\n", rule, components, rule, text)
	}
	return list.Bytes()
}

func byComponent(a, b Notice) int {
	return cmp.Or(strings.Compare(a.Component, b.Component), strings.Compare(a.Text, b.Text))
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

var (
	// A file of terms grants the licence. Those beside it only add to it.
	termsName  = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying)([-_][\w-]+)?(\.(md|txt|markdown|rst|mit|bsd))?$`)
	besideName = regexp.MustCompile(`(?i)^(notice|patents|third[-_]party[-_]\w+)(\.(md|txt))?$`)
)

// textIn joins the licence files at the top of a folder. It is empty if none of them has terms.
func textIn(folder fs.FS) string {
	terms := readMatching(folder, termsName)
	if len(terms) == 0 {
		return ""
	}
	return strings.Join(append(terms, readMatching(folder, besideName)...), "\n\n")
}

// readMatching passes over what it cannot read: its callers fail for want of a text.
func readMatching(folder fs.FS, name *regexp.Regexp) (texts []string) {
	entries, _ := fs.ReadDir(folder, ".")
	for _, entry := range entries {
		if !name.MatchString(entry.Name()) {
			continue
		}
		if content, _ := fs.ReadFile(folder, entry.Name()); len(bytes.TrimSpace(content)) > 0 {
			texts = append(texts, tidy(string(content)))
		}
	}
	return texts
}

func tidy(text string) string {
	return strings.TrimRight(strings.TrimLeft(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), " \t\n")
}
