//go:build race

package scenariotest

const raceEnabled = true
