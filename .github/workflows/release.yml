# For a tag such as v1.0.0: builds the three desktop programs and the page, attaches them to a release, and publishes the page.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux-x86-64, program: antnest }
          - { runner: macos-latest, name: macos-arm64, program: antnest }
          - { runner: windows-latest, name: windows-x86-64, program: antnest.exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo build --release --locked
      # An archive keeps the program's right to be run.
      - run: tar --create --gzip --file antnest-${{ matrix.name }}.tar.gz LICENSE-* -C target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: antnest-${{ matrix.name }}
          path: antnest-${{ matrix.name }}.tar.gz

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: scripts/web
      - uses: actions/upload-artifact@v4
        with:
          name: antnest-page
          path: target/web/antnest.html
      - run: install -D target/web/antnest.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  release:
    needs: [desktop, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: antnest-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" antnest* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
