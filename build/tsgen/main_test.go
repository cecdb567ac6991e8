package main

import (
	"os"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for path, generate := range outputs {
		if got, err := os.ReadFile("../../" + path); err != nil || string(got) != generate() {
			t.Errorf("%s is out of date (%v): run make generate", path, err)
		}
	}
}
