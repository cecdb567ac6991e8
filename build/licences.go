package main

import (
	"slices"

	"benchpad/build/licence"
	"benchpad/internal/runner"
	"benchpad/internal/toolchain/gotool"
)

// wasmLicences covers the pack too, which is built later but served as part of the site.
func wasmLicences(tags string) ([]licence.Notice, error) {
	return licence.OfGo(gotool.ForWasm, "-tags="+tags, "./wasm/...", "cmd/compile", "cmd/link", "std", runner.ScenarioPath)
}

func siteLicences(inWasm []licence.Notice, metafiles []string) ([]byte, error) {
	inScripts, err := licence.OfBundles("web", metafiles)
	return licence.Format("Benchpad's site contains the following software, under these terms.", slices.Concat(inWasm, inScripts)), err
}
