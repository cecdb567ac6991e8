package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"

	"benchpad/build/command"
)

// starter runs the unpacked Chromium with the libraries and fonts that were unpacked with it.
const starter = `#!/bin/sh
here=$(dirname "$0")
for libraries in "$here"/lib/*-linux-* "$here"/usr/lib/*-linux-* "$here"/usr/lib/*-linux-*/pulseaudio; do
	LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
done
export LD_LIBRARY_PATH FONTCONFIG_FILE="$here/fonts.conf"
exec "$here/usr/lib/chromium/chromium" "$@"
`

const fonts = `<fontconfig>
  <dir prefix="relative">usr/share/fonts</dir>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <include ignore_missing="yes" prefix="relative">usr/share/fontconfig/conf.avail/30-metric-aliases.conf</include>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
`

// fromDebian unpacks Chromium, and each package it needs that is not installed. It changes nothing outside the folder.
func fromDebian(folder string) (string, error) {
	path := filepath.Join(folder, "chromium")
	if _, missing := os.Stat(path); missing == nil {
		return path, nil
	}
	log.Printf("Downloading Debian's Chromium to %s", folder)
	apt := filepath.Join(folder, "apt")
	defer os.RemoveAll(apt)
	packages, err := downloadPackages(apt, "chromium", "chromium-common", "fonts-liberation")
	if err != nil {
		return "", err
	}
	for _, name := range packages {
		if _, err := command.Output(nil, "dpkg-deb", "--extract", name, folder); err != nil {
			return "", err
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "fonts.conf"), []byte(fonts), 0o644); err != nil {
		return "", err
	}
	// The starter comes last, so that a download that was interrupted is made again.
	return path, os.WriteFile(path, []byte(starter), 0o755)
}

// downloadPackages gives apt a folder of its own for its lists and its cache, so that any user can run it.
func downloadPackages(folder string, names ...string) (files []string, err error) {
	err = errors.Join(os.MkdirAll(folder+"/lists/partial", 0o755), os.MkdirAll(folder+"/archives/partial", 0o755))
	own := []string{"-o", "Dir::State::Lists=" + folder + "/lists", "-o", "Dir::Cache=" + folder, "-o", "Debug::NoLocking=true"}
	for _, args := range [][]string{
		{"update"},
		append([]string{"install", "--download-only", "--reinstall", "--no-install-recommends", "--yes"}, names...),
	} {
		if err == nil {
			_, err = command.Output(nil, "apt-get", slices.Concat(own, args)...)
		}
	}
	if err != nil {
		return nil, err
	}
	return filepath.Glob(folder + "/archives/*.deb")
}
