version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets:
      - std-error-handling
    rules:
      # The generator's operations read as a language: they are imported with a dot, and declared in families.
      - path: kernel/gen/
        linters: [revive, staticcheck]
        text: dot imports|should have its own declaration|comment on exported type
      # The contracts of the operations stand once, in avx2_*.go.
      - path: gen/isa/neon_
        linters: [revive]
        text: "exported:"
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
