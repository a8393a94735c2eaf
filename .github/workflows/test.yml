name: Test

on:
  pull_request:
  workflow_call:
  workflow_dispatch:
  schedule:
    # Nothing is pinned or cached, so this weekly run meets each dependency's newest release.
    - cron: "23 4 * * 1"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: sudo bash .ci/install
      - run: make pdf
      - run: make test
      - run: make bundle
      - if: matrix.python == '3.11'
        uses: actions/upload-artifact@v4
        with:
          name: book
          path: |
            _build/html
            _build/svm-book.zip
