package protocol

import (
	"regexp"
	"sync"
)

// Pattern is compiled when first used. In a browser, compiling one at start-up costs every runner 7 ms.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
