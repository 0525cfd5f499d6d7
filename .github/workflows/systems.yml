# The README's two commands and a caught race, on each real system, and the builds that .ci/run has no time for.
name: Systems
on: [push, pull_request]
permissions:
  contents: read
jobs:
  workbook:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-26.04, macos-15, macos-15-intel, macos-26, windows-2022, windows-2025-vs2026]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - name: Install micromamba, as the launcher would ask
        if: runner.os != 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Allow the grader's sandbox
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./workbook
      - run: ./workbook doctor
      - name: Require a caught race
        shell: bash
        run: .ci/catch-a-race "$PWD/workbook${{ runner.os == 'Windows' && '.cmd' || '' }}"
      - run: ./workbook test
      - name: Build against Apple's framework
        if: runner.os == 'macOS'
        run: WORKBOOK_SETUP=apple ./workbook --version
  other-builds:
    strategy:
      fail-fast: false
      matrix:
        command:
          - ./workbook test --all
          - ./workbook test && .ci/compile-alone common tools
          - .ci/clang
          - .ci/sanitizers
          - .ci/intel
          - .ci/mingw
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - if: matrix.command == '.ci/intel'
        run: apt-get update && apt-get install --yes ca-certificates curl bzip2
      - if: matrix.command == '.ci/intel'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ${{ matrix.command }}
  debian:
    strategy:
      fail-fast: false
      matrix:
        release: [12, 13]
    runs-on: ubuntu-24.04
    container: debian:${{ matrix.release }}
    timeout-minutes: 30
    # A container allows no sandbox, which the grader's tests need. .ci/bare-debian runs those.
    steps:
      - uses: actions/checkout@v4
      - run: ./workbook
      - run: ./workbook doctor
      - name: Require a caught race
        run: .ci/catch-a-race "$PWD/workbook"
