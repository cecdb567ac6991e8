// Catalog prints the scenarios' declarations as JSON. The build runs it, and
// does not import them, so that watch mode sees a declaration change.
package main

import (
	"encoding/json"
	"log"
	"os"

	"benchpad/internal/catalog"
)

func main() {
	if err := json.NewEncoder(os.Stdout).Encode(catalog.Scenarios); err != nil {
		log.Fatal(err)
	}
}
