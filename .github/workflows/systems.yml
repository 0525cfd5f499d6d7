# The README's two commands, on each real system.
name: Systems
on: [push, pull_request]
permissions:
  contents: read
jobs:
  workbook:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, macos-15-intel, windows-2022]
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
      - run: ./workbook test
      - name: Build against Apple's framework
        if: runner.os == 'macOS'
        run: WORKBOOK_SETUP=apple ./workbook --version
