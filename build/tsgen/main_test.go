package main

import (
	"os"
	"testing"
)

func TestTypeScriptTypesAreCurrent(t *testing.T) {
	if got, err := os.ReadFile("../../" + output); err != nil || string(got) != generate() {
		t.Errorf("%s is out of date (%v): run make generate", output, err)
	}
}
