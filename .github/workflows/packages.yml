# Builds the packages for a tag such as v0.1.0, and attaches them to a draft release.
name: Packages

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    # The .deb depends on this distribution's libclang.
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: scripts/package
      - name: Check that the tag names this version
        run: ls build/dist/"xspaced-${GITHUB_REF_NAME#v}"-linux-*.tar.xz
      - name: Test the archive
        run: XSPACED_TEST_PACKAGES="$PWD/build/dist" scripts/test -R cli_archive
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: build/dist/*
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - run: sha256sum xspaced* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "xspaced ${GITHUB_REF_NAME#v}" xspaced* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
