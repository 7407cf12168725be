# Each push is tested. A tag, or "Run workflow", also builds the release and tries it on Windows and
# macOS. A tag's files are then attached to its release.
name: CI

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # The runner's folders are not root's, and git and Firefox refuse that.
      - run: |
          export HOME=/root
          git config --global --add safe.directory '*'
          bash .ci/run

  build:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: bash .ci/debian.sh nsis
      - run: >-
          curl --fail --location --output "$RUNNER_TEMP/python.zip"
          https://www.python.org/ftp/python/3.11.9/python-3.11.9-embed-amd64.zip
      - run: python3 run.py release "$RUNNER_TEMP/python.zip" --output dist
      - uses: actions/upload-artifact@v5
        with:
          name: release
          path: dist
          if-no-files-found: error

  try-out:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: windows-latest
            download: xlrating-setup.exe
          - system: windows-latest
            download: xlrating.oxt
            libreoffice: choco install libreoffice-fresh --yes --no-progress
          - system: macos-latest
            download: xlrating.oxt
            # Nobody is there to answer the question that macOS asks about a download.
            libreoffice: >-
              brew install --cask libreoffice &&
              { xattr -dr com.apple.quarantine /Applications/LibreOffice.app || true; }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist
      - if: matrix.libreoffice
        run: ${{ matrix.libreoffice }}
      - run: python run.py release.try_out dist/${{ matrix.download }}

  attach:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist
      # The release is there already if the tag was made on the releases page.
      - run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
