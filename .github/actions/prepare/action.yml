name: Prepare
description: Readies a container for .ci/run, and restores what it would otherwise download, record or compile.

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

    - name: Install what the next actions unpack with
      shell: bash
      run: apt-get update -q && apt-get install -qy --no-install-recommends bzip2 zstd

    - uses: mamba-org/setup-micromamba@v3

    - name: Maps, engine, recorded matches and linters
      uses: actions/cache@v6
      with:
        path: |
          ~/.cache/openarena-debs
          ~/.cache/sightgrid-tools
        key: data-${{ hashFiles('.ci/setup', 'server/get-openarena', 'server/test/get-client', 'bench/referee/*') }}

    - name: Go modules, compiled packages, and the matches that only one check records
      uses: actions/cache@v6
      with:
        path: |
          /go/pkg/mod
          ~/.cache/go-build
          ~/.cache/golangci-lint
          ~/.cache/openarena-debs/held-out
        key: go-${{ inputs.name }}-${{ hashFiles('**/go.sum') }}
        restore-keys: go-${{ inputs.name }}-
