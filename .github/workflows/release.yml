# For a tag such as v1.0.0: runs every check, builds the three desktop programs and the page, attaches them to a release,
# and publishes the page. docs/releasing.md has the settings that this needs.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # A newer Rust may bring new lints, which must not stop a release.
  RUST: "1.95"

jobs:
  check:
    runs-on: ubuntu-24.04
    # Ubuntu's browsers are snaps, which the page's tests can't drive.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v6
      - name: The tag is the version
        run: grep --quiet --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: .ci/run

  desktop:
    needs: check
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, name: linux-x86-64, program: antnest }
          - { runner: macos-latest, name: macos-arm64, program: antnest }
          - { runner: windows-latest, name: windows-x86-64, program: antnest.exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUST" --profile minimal --no-self-update && rustup default "$RUST"
      - run: cargo build --release --locked
      - run: cargo run --release --locked --quiet --package antnest-pack --example licences > THIRD-PARTY-LICENCES.txt
      # An archive keeps the program's right to be run.
      - run: >
          tar --create --gzip --file antnest-${{ matrix.name }}.tar.gz
          LICENSE-* THIRD-PARTY-LICENCES.txt -C target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v7
        with:
          name: antnest-${{ matrix.name }}
          path: antnest-${{ matrix.name }}.tar.gz

  page:
    needs: check
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUST" --profile minimal --no-self-update && rustup default "$RUST"
      - run: scripts/web
      - uses: actions/upload-artifact@v7
        with:
          name: antnest-page
          path: target/web/antnest.html
      # This is the form in which Pages takes a site.
      - run: install -D target/web/antnest.html site/index.html && tar --create --file artifact.tar -C site .
      - uses: actions/upload-artifact@v7
        with:
          name: github-pages
          path: artifact.tar

  release:
    needs: [desktop, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: antnest-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" antnest* --repo "$GITHUB_REPOSITORY" --notes "$NOTES"
        env:
          GH_TOKEN: ${{ github.token }}
          NOTES: >
            CHANGELOG.md has what is new, and how to upgrade. The programs are not signed, so on macOS first run
            `xattr -d com.apple.quarantine antnest`, and on Windows choose *More info* and *Run anyway*.

  publish:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v5
