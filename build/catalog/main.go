// Catalog prints the scenarios' declarations and details as JSON. The build runs
// it, and does not import them, so that watch mode sees a declaration change.
package main

import (
	"encoding/json"
	"log"
	"os"

	"benchpad/internal/catalog"
	"benchpad/internal/details"
)

func main() {
	log.SetFlags(0)
	byID := map[string]details.Details{}
	for _, scenario := range catalog.Scenarios {
		var err error
		if byID[scenario.ID], err = details.Of(scenario, "."); err != nil {
			log.Fatal(err)
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"scenarios": catalog.Scenarios, "details": byID}); err != nil {
		log.Fatal(err)
	}
}
