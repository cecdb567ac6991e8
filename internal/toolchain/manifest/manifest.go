// Package manifest describes the compiler, linker and packages that the editor downloads.
//
// The build writes a [Manifest], which lists each file as a [Part], and web/src/wasm/toolchain fetches them.
// [Mount] adds their folder to a site.
package manifest

// The pack is the folder Folder of the site, which holds FileName and the parts.
const (
	Folder   = "toolchain"
	FileName = "manifest.json"
)

// A Manifest lists a pack's parts.
type Manifest struct {
	// Programs holds compile, link and editor.
	Programs map[string]Part `json:"programs"`
	// Packages holds an archive for each import path.
	Packages map[string]Part `json:"packages"`
}

// A Part is a file in xz, named by its content.
type Part struct {
	File    string   `json:"file"`
	Bytes   int      `json:"bytes"`
	Imports []string `json:"imports,omitempty"`
}
