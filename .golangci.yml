version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    # The imports that docs/architecture.md allows.
    depguard:
      rules:
        only-safejs:
          files: [$all]
          deny:
            - pkg: syscall/js
              desc: Go reaches JavaScript only through safejs
        javascript-only-in-wasm:
          files: [$all, "!${base-path}/wasm/**"]
          deny:
            - pkg: github.com/hack-pad/safejs
              desc: only wasm/ touches JavaScript
        scenarios-stand-alone:
          files: ["${base-path}/scenarios/**"]
          allow: [$gostd, benchpad/scenarios]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [benchpad]
