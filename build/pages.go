package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html/template"
	"path/filepath"

	"benchpad/internal/site/publish"
)

// addPage fills in a template from web/src. Unless the values have one, the page gets the site's policy.
func (a *assembly) addPage(name, source string, preview publish.Preview, values map[string]any) {
	preview.Picture = cmp.Or(preview.Picture, publish.PictureName)
	values["Preview"], values["Tags"] = preview, template.HTML(preview.Tags())
	if values["Policy"] == nil {
		values["Policy"] = a.policy
	}
	var filled bytes.Buffer
	page, err := template.ParseFiles(filepath.Join("web", "src", source))
	if err == nil {
		err = page.Option("missingkey=error").Execute(&filled, values)
	}
	a.files[name] = a.keep(filled.Bytes(), err)
}

// sandboxPage is the frame that runs visitors' code. Its policy allows this one script,
// WebAssembly, and workers made from memory, which inherit it. It allows no request at all.
func sandboxPage(script []byte) string {
	policy := fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval'; worker-src blob: data:", hashSource(script))
	return fmt.Sprintf(`<!doctype html><meta http-equiv="Content-Security-Policy" content="%s"><script>%s</script>`, policy, script)
}

// sitePolicy must allow all that the sandbox's does, since the sandbox inherits it.
func sitePolicy(sandboxScript []byte) string {
	return fmt.Sprintf("default-src 'none'; script-src 'self' %s 'wasm-unsafe-eval'; worker-src blob: data:; style-src 'self'; "+
		"img-src 'self' blob: data:; connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'", hashSource(sandboxScript))
}

func hashSource(content []byte) string {
	hash := sha256.Sum256(content)
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}
