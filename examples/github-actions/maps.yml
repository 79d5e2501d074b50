# For a repository that keeps compiled maps in game/maps, their shader scripts in
# game/scripts, and sightgrid.toml at its top. Copy this to .github/workflows/, and set two
# repository variables:
#
#   SIGHTGRID_REPOSITORY   the OWNER/NAME of your copy of sightgrid
#   SIGHTGRID_VERSION      a full commit hash or a tag in it, so that no update changes a verdict
name: Maps

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  SIGHTGRID_REPOSITORY: ${{ vars.SIGHTGRID_REPOSITORY }}
  SIGHTGRID_VERSION: ${{ vars.SIGHTGRID_VERSION }}

jobs:
  matrices:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
    steps:
      - name: Check the repository variables
        run: ': "${SIGHTGRID_REPOSITORY:?set this repository variable}" "${SIGHTGRID_VERSION:?set this repository variable}"'

      - uses: actions/checkout@v7
        with:
          lfs: true
          persist-credentials: false

      # The base is what a pull request targets, or what a push replaced. A first push and
      # a forced one are their own base, which accepts the maps as they are.
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.base.sha || (!github.event.created && !github.event.forced && github.event.before) || github.sha }}
          path: .base
          lfs: true
          persist-credentials: false

      - uses: actions/checkout@v7
        with:
          repository: ${{ env.SIGHTGRID_REPOSITORY }}
          ref: ${{ env.SIGHTGRID_VERSION }}
          path: .sightgrid
          persist-credentials: false

      - uses: actions/setup-go@v7
        with:
          go-version-file: .sightgrid/go.mod
          cache-dependency-path: .sightgrid/go.sum

      - name: Install sightgrid
        working-directory: .sightgrid
        run: go install ./cmd/sightgrid

      # If the repository holds .map sources, run the map compiler here, in . and in .base.

      - name: Check the design rules
        run: |
          mkdir -p .base/game
          sightgrid check game --baseline .base/game --markdown --picture changes/breaches | tee -a "$GITHUB_STEP_SUMMARY"

      # The steps below run after a breach too, since the reviewer then wants the diff most.
      # The cache only saves time: compile rebuilds whatever is missing or out of date, and
      # only the matrices that it lists are copied out.
      - uses: actions/cache@v6
        if: ${{ !cancelled() }}
        with:
          path: .compiled
          key: sightgrid-${{ env.SIGHTGRID_VERSION }}-${{ github.sha }}
          restore-keys: sightgrid-${{ env.SIGHTGRID_VERSION }}-

      # A map that fails on the base must not block the change that mends it.
      - name: Compile the base
        if: ${{ !cancelled() }}
        run: |
          mkdir .before && cd .base
          sightgrid compile game -o ../.compiled --replace --json >../.base.json ||
            echo "::warning::Maps that do not compile on the base are reported as added."
          jq -r '.maps[]? | select(.status != "failed") | .output' ../.base.json | xargs -r -d '\n' cp -t ../.before

      - name: Compile this change, within budget
        id: compile
        if: ${{ !cancelled() }}
        run: |
          mkdir matrices
          sightgrid compile game -o .compiled --replace --json >.report.json
          jq -r '.maps[].output' .report.json | xargs -d '\n' cp -t matrices
          sightgrid verify matrices --against game --lines 0   # attacking each proof would take minutes

      # To block a merge that changes any matrix, delete "|| [[ $? == 1 ]]".
      - name: Say what the change did
        if: ${{ !cancelled() && steps.compile.outcome == 'success' }}
        run: |
          mkdir -p changes && cd changes
          sightgrid diff ../.before ../matrices --markdown --picture . \
            --against ../game --against ../.base/game --config ../sightgrid.toml | tee README.md | tee -a "$GITHUB_STEP_SUMMARY" || [[ $? == 1 ]]

      # A job's summary cannot show pictures from the job, so they are in this download.
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: changes
          path: changes

      - uses: actions/upload-artifact@v7
        with:
          name: matrices
          path: matrices
