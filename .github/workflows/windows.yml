# Runs the tests of fourline.exe on Windows itself. Only there can the sandbox be tested, since Wine
# enforces none of it.
name: windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    # The same system that builds a release.
    container: debian:bookworm
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: ./bootstrap windows
      - run: x86_64-w64-mingw32-gcc -O2 tests/windows/actor.c -o build/windows/actor.exe
      - name: Work out the expected answers
        run: ./bootstrap build && make -C build answers.txt
      - uses: actions/upload-artifact@v6
        with:
          name: programs
          path: |
            build/answers.txt
            build/windows/*.exe
          if-no-files-found: error

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: programs
          path: build
      # The runner has Node, Python and tar already.
      - name: Link the runner's MinGW where Dev-C++ has its own
        shell: pwsh
        run: |
          $folder = New-Item -ItemType Directory "${env:ProgramFiles(x86)}\Dev-Cpp"
          New-Item -ItemType Junction "$folder\MinGW64" -Target C:\mingw64
      - run: >-
          node --test --test-concurrency=1 --test-reporter=./tests/e2e/support/reporter.js
          tests/windows/command.test.js tests/windows/mark.test.js tests/windows/sandbox.test.js
        env:
          REQUIRE_ALL_TESTS: '1'
