#!/bin/sh
# Builds this blog into public/, for the address that is given: ./publish.sh https://example.com/
set -eu
cd "$(dirname "$0")"
mkdir -p demos
benchpad export shapes_test.go -o static/shapes --site "$1shapes/" \
  --result native.json --result chromium.json \
  --control shapes=1..1m --code --heading 'Adding up areas, three ways' >demos/shapes.html
hugo --quiet --baseURL "$1"
