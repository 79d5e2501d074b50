name: Caches
description: Restores what a job of the CI workflow would otherwise download, record or compile.

inputs:
  name:
    description: The job's name. Each job compiles different things, so each has its own Go cache.
    required: true

runs:
  using: composite
  steps:
    - name: Let git and Go read the checkout, which another user owns
      shell: bash
      run: git config --global --add safe.directory "$GITHUB_WORKSPACE"

    - name: Maps, engine, recorded matches and linters
      uses: actions/cache@v6
      with:
        path: |
          ~/.cache/openarena-debs
          ~/.cache/sightgrid-tools
        key: data-${{ hashFiles('.ci/setup', 'server/get-openarena', 'server/test/get-client', 'bench/referee/*') }}

    - name: Go modules and compiled packages
      uses: actions/cache@v6
      with:
        path: |
          /go/pkg/mod
          ~/.cache/go-build
          ~/.cache/golangci-lint
        key: go-${{ inputs.name }}-${{ hashFiles('**/go.sum') }}
        restore-keys: go-${{ inputs.name }}-
