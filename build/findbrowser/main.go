// Findbrowser prints the path of the browser that it is given the name of, or
// says what to install. The Makefile hands that path to Playwright.
package main

import (
	"fmt"
	"log"
	"os"

	"benchpad/internal/host/headless"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: findbrowser chromium|firefox")
	}
	found, err := headless.Find(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Path())
}
