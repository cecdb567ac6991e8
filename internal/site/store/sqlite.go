//go:build !js

package store

import _ "modernc.org/sqlite" // It needs no cgo, but does not build for a browser, where the linters check this package too.
