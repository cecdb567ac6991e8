package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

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

// A packer compresses in the background, and only what its folder does not have yet.
type packer struct {
	folder string
	group  errgroup.Group
	mu     sync.Mutex
	parts  map[string]map[string]manifest.Part
}

func newPacker(folder string) *packer {
	p := &packer{folder: folder, parts: map[string]map[string]manifest.Part{}}
	p.group.SetLimit(4)
	return p
}

// add puts these pieces in one file.
func (p *packer) add(kind string, pieces ...piece) {
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.name, b.name) })
	p.group.Go(func() error {
		var content []byte
		for _, one := range pieces {
			content = append(content, one.content...)
		}
		part, err := p.store(content)
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.parts[kind] == nil {
			p.parts[kind] = map[string]manifest.Part{}
		}
		for _, one := range pieces {
			if part.Imports = one.imports; len(pieces) > 1 {
				part.From, part.To = part.To, part.To+len(one.content)
			}
			p.parts[kind][one.name] = part
		}
		return err
	})
}

func (p *packer) store(content []byte) (manifest.Part, error) {
	name := packedName(content)
	path := filepath.Join(p.folder, name)
	if stored, missing := os.Stat(path); missing == nil {
		return manifest.Part{File: name, Bytes: int(stored.Size())}, nil
	}
	packed, err := packXZ(content)
	if err == nil {
		err = replace(path, packed)
	}
	return manifest.Part{File: name, Bytes: len(packed)}, err
}

func (p *packer) manifest() (manifest.Manifest, error) {
	err := p.group.Wait()
	listed := manifest.Manifest{Programs: p.parts[programs], Archives: p.parts}
	delete(listed.Archives, programs)
	listed.ID = fmt.Sprintf("%.9x", sha256.Sum256(fmt.Append(nil, listed.Archives, listed.Programs["compile"])))
	return listed, err
}
