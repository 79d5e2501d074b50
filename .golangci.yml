version: "2"
linters:
  default: standard
  enable: [errorlint, forbidigo, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  disable: [govet] # go vet runs beside it
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      forbid:
        - pattern: ^rapid\.(Check|MakeCheck)$
          msg: it picks a seed at random, so use internal/testkit/property
  exclusions:
    rules:
      - path: internal/vec/ # its conversions stop fused arithmetic
        linters: [unconvert]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
