package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"benchpad/build/shrink"
	"benchpad/internal/toolchain/manifest"
)

// programs stands beside the manifest's kinds of archive.
const programs = "programs"

// A piece is a program or a package's archive.
type piece struct {
	name    string
	content []byte
	imports []string
}

// A packer compresses only what its folder does not have yet.
type packer struct {
	folder string
	parts  map[string]map[string]manifest.Part
	// missing has the content of those files, by path.
	missing map[string][]byte
}

func newPacker(folder string) *packer {
	return &packer{folder: folder, parts: map[string]map[string]manifest.Part{}, missing: map[string][]byte{}}
}

// add puts these pieces in one file.
func (p *packer) add(kind string, pieces ...piece) {
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.name, b.name) })
	var content []byte
	for _, one := range pieces {
		content = append(content, one.content...)
	}
	part := manifest.Part{File: packedName(content)}
	if _, err := os.Stat(filepath.Join(p.folder, part.File)); err != nil {
		p.missing[filepath.Join(p.folder, part.File)] = content
	}
	if p.parts[kind] == nil {
		p.parts[kind] = map[string]manifest.Part{}
	}
	for _, one := range pieces {
		part.Imports = one.imports
		if len(pieces) > 1 {
			part.From, part.To = part.To, part.To+len(one.content)
		}
		p.parts[kind][one.name] = part
	}
}

// addPair puts two programs in one file, where they share their runtime and much else.
func (p *packer) addPair(first, second piece) {
	p.add(programs, piece{name: first.name, content: shrink.Pair(first.content, second.content)})
	front, back := p.parts[programs][first.name], p.parts[programs][first.name]
	front.To = shrink.UnfoldedSize(first.content)
	back.From, back.To = front.To, front.To+shrink.UnfoldedSize(second.content)
	p.parts[programs][first.name], p.parts[programs][second.name] = front, back
}

// finish writes the files, and lists them.
func (p *packer) finish() (manifest.Manifest, error) {
	if err := writeXZ(p.missing); err != nil {
		return manifest.Manifest{}, err
	}
	for _, parts := range p.parts {
		for name, part := range parts {
			stored, err := os.Stat(filepath.Join(p.folder, part.File))
			if err != nil {
				return manifest.Manifest{}, err
			}
			part.Bytes = int(stored.Size())
			parts[name] = part
		}
	}
	listed := manifest.Manifest{Programs: p.parts[programs], Archives: p.parts}
	delete(listed.Archives, programs)
	listed.ID = fmt.Sprintf("%.9x", sha256.Sum256(fmt.Append(nil, listed.Archives, listed.Programs["compile"])))
	return listed, nil
}
