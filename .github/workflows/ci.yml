name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 20 }
      - run: .ci/run

  install:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        # An install from git clones this clone, by its branch.
        with: { fetch-depth: 0 }
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: git switch -C install-check
      - run: npm run test:install

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: npm run package
      - uses: actions/upload-artifact@v5
        with:
          name: installers-${{ runner.os }}
          path: release/fabric-lab-*
          if-no-files-found: error
      - run: npx --no install-electron
      - name: Run the journeys in Electron
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npx playwright test vm-migration files snapshots --project electron --workers 1
        env:
          # Without the binary these would be skipped, and the job would pass.
          FABRICLAB_REQUIRE_ELECTRON: "1"
      - uses: actions/upload-artifact@v5
        if: failure()
        with:
          name: electron-results-${{ runner.os }}
          path: test-results

  example-shard:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    defaults:
      run: { working-directory: examples }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: npm install
      - run: npx playwright test --shard ${{ matrix.shard }}/${{ strategy.job-total }} --reporter blob
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: blob-${{ matrix.shard }}
          path: examples/blob-report

  example-report:
    needs: example-shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: npm ci
      - uses: actions/download-artifact@v5
        with: { pattern: blob-*, path: blob-report, merge-multiple: true }
      - run: npx playwright merge-reports --reporter html blob-report
      - uses: actions/upload-artifact@v5
        with:
          name: example-report
          path: playwright-report
