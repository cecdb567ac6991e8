package main

import (
	"log"
	"os"
	"strings"

	"benchpad/build/command"
)

func fromPlaywright(folder string) (string, error) {
	const playwright = "./web/node_modules/@playwright/test"
	env := []string{"PLAYWRIGHT_BROWSERS_PATH=" + folder}
	printed, err := command.Output(env, "node", "--print", "require('"+playwright+"').chromium.executablePath()")
	if err != nil {
		return "", err
	}
	path := strings.TrimSpace(string(printed))
	if _, missing := os.Stat(path); missing != nil {
		log.Printf("Downloading Playwright's Chromium to %s", folder)
		_, err = command.Output(env, "node", playwright+"/cli.js", "install", "--no-shell", "chromium")
	}
	return path, err
}
