# On a tag such as v1.0.0: a release with the built files, and the site on GitHub Pages.
# docs/webassembly.md says what the repository needs. Nothing is published to a package registry.
name: release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    # The system that the project is tested on. ./bootstrap installs the rest.
    container: debian:bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: ./bootstrap site
      - run: ./bootstrap npm
      - run: ./bootstrap windows
      - run: make -C build dist
      # This fails if the tag is not the version in configure.ac.
      - name: Gather the files
        working-directory: build
        run: |
          name=fourline-${GITHUB_REF_NAME#v}
          mkdir release
          cp "$name.tar.gz" "$name.tgz" windows/fourline.exe release
          cp cjson/LICENSE release/cJSON-LICENSE.txt
          cp site/index.html "release/$name.html"
          cp site/api.html "release/$name-api.html"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
