package publish

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"net/url"

	"benchpad/internal/site/demo"
)

// PagesFor returns the pages whose content security policy must let them reach another host, for these settings.
func PagesFor(site fs.FS, config Config) (map[string][]byte, error) {
	pages := map[string][]byte{}
	proxy, err := url.Parse(config.GoProxy)
	if err != nil || proxy.Host == "" {
		return pages, err
	}
	for _, name := range []string{"index.html", demo.PageName} {
		page, err := fs.ReadFile(site, name)
		if err != nil {
			return nil, err
		}
		pages[name] = bytes.Replace(page, []byte("connect-src "), []byte("connect-src "+proxy.Scheme+"://"+proxy.Host+" "), 1)
	}
	return pages, nil
}

// PublicProxy is the default module proxy of the Go that built a site.
func PublicProxy(site fs.FS) string {
	var built Config
	text, _ := fs.ReadFile(site, ConfigName) // Without it there is none.
	_ = json.Unmarshal(text, &built)
	return built.GoProxy
}
