name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

# .ci/setup takes its programs, the game engine and the maps from Debian's packages,
# so the jobs run in a Debian container.
jobs:
  # Fills the cache of maps, matches and linters once, before the checks all ask for it.
  setup:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container: golang:1.26-bookworm
    outputs:
      checks: ${{ steps.list.outputs.checks }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          name: setup
      - run: .ci/setup && server/test/get-client
      - id: list
        run: echo "checks=$(jq -cn '$ARGS.positional | map(ltrimstr(".ci/checks/"))' --args .ci/checks/*)" >>"$GITHUB_OUTPUT"

  # One job for each script in .ci/checks.
  check:
    needs: setup
    name: ${{ matrix.check }}
    strategy:
      fail-fast: false
      matrix:
        check: ${{ fromJSON(needs.setup.outputs.checks) }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: golang:1.26-bookworm
      # The real client plays in a network namespace of its own, which a container may not make by default.
      options: ${{ matrix.check == 'real-client' && '--cap-add SYS_ADMIN --security-opt apparmor=unconfined' || '--init' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          name: ${{ matrix.check }}
      - run: .ci/run "$CHECK"
        env:
          CHECK: ${{ matrix.check }}

  # The checks run the arm64 build under emulation. This job runs it on the real processor.
  arm64:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go test -short ./...
