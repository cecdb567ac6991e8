package main

import (
	"os"
	"testing"

	"benchpad/internal/result"
)

func TestRecordingsOfCodeAreOfTheCodeAsItIs(t *testing.T) {
	t.Chdir("../..")
	for _, r := range ofCode {
		data, _ := os.ReadFile(r.path)
		code, _ := os.ReadFile(r.args[0])
		if document, err := result.Parse(data); err != nil || document.Source.ID() != result.Digest([]result.File{{Text: string(code)}}) {
			t.Errorf("%s is not of %s (%v): run make record ONLY=%s", r.path, r.args[0], err, r.name)
		}
	}
}
