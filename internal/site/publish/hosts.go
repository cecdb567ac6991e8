package publish

import (
	"net/url"
	"strings"
)

const headers = `# For Netlify and Cloudflare Pages, which read this file at the root of a site.
# Benchpad works without these headers, but on a coarser timer.
FOLDER/*
  Cross-Origin-Opener-Policy: same-origin
  Cross-Origin-Embedder-Policy: require-corp
  Cross-Origin-Resource-Policy: cross-origin
FOLDER/assets/*
  Cache-Control: public, max-age=31536000, immutable
FOLDER/toolchain/*.bin
  Cache-Control: public, max-age=31536000, immutable
`

// forHosts returns the files that depend on where a folder is put.
func forHosts(config Config) map[string][]byte {
	path := ""
	if address, err := url.Parse(config.Address); err == nil {
		path = address.EscapedPath()
	}
	return map[string][]byte{
		ConfigName: config.JSON(),
		"_headers": []byte(strings.ReplaceAll(headers, "FOLDER", path[:max(0, strings.LastIndex(path, "/"))])),
		// Without it, GitHub Pages passes a branch through Jekyll.
		".nojekyll": {},
	}
}
