package gotool

import (
	"fmt"
	"go/version"
	"slices"
	"strings"
)

// AddVersions adds a list such as 1.25,go1.26.8 to some versions of Go. Each is then as in 1.25.0, and the oldest is first.
func AddVersions(versions []string, list string) ([]string, error) {
	for name := range strings.SplitSeq(list, ",") {
		name = "go" + strings.TrimPrefix(strings.TrimSpace(name), "go")
		if !version.IsValid(name) {
			return nil, fmt.Errorf("%q is no version of Go: write it as 1.26.8", name[len("go"):])
		}
		if name == version.Lang(name) {
			name += ".0"
		}
		versions = append(versions, name[len("go"):])
	}
	slices.SortFunc(versions, func(a, b string) int { return version.Compare("go"+a, "go"+b) })
	return slices.Compact(versions), nil
}
