package gotool

import (
	"regexp"
	"slices"
	"strings"
)

// goFlags holds the entries of GOFLAGS, each with any quotes around it.
type goFlags []string

var goFlag = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

func parseGoFlags(text string) goFlags { return goFlag.FindAllString(text, -1) }

func splitGoFlag(entry string) (name, value string) {
	if strings.ContainsAny(entry[:1], `'"`) {
		entry = strings.Trim(entry, entry[:1])
	}
	name, value, hasValue := strings.Cut(strings.TrimLeft(entry, "-"), "=")
	if !hasValue {
		value = "true"
	}
	return strings.TrimPrefix(name, "test."), value
}

// value is that of the last entry with this name, or empty.
func (f goFlags) value(name string) (value string) {
	for _, entry := range f {
		if own, text := splitGoFlag(entry); own == name {
			value = text
		}
	}
	return value
}

func (f goFlags) without(names ...string) goFlags {
	return slices.DeleteFunc(slices.Clone(f), func(entry string) bool {
		name, _ := splitGoFlag(entry)
		return slices.Contains(names, name)
	})
}

// TestFlags returns the flags in GOFLAGS that choose what go test runs, by the names that a test binary has for them.
func (t *Tool) TestFlags() map[string]string {
	flags := map[string]string{}
	for _, name := range []string{"run", "skip", "short", "cpu"} {
		if value := t.goFlags.value(name); value != "" {
			flags["test."+name] = value
		}
	}
	return flags
}
