# On a tag such as v1.0.0, once the tests have passed: a release with the built files, the image in
# the repository's container registry, and the site on GitHub Pages. docs/webassembly.md says what
# the repository needs. Nothing is published to npm.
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
    container:
      image: debian:bookworm
      options: --init # the tests need orphaned processes to be reaped
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: ./bootstrap check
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
      - uses: actions/upload-artifact@v6
        with:
          name: release
          path: build/release
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  # Each image is built and tried on a machine of its own kind.
  image:
    needs: build
    strategy:
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - name: Build
        run: |
          label=org.opencontainers.image
          docker build -f docker/Dockerfile -t fourline \
            --label "$label.version=${GITHUB_REF_NAME#v}" \
            --label "$label.revision=$GITHUB_SHA" \
            --label "$label.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --label "$label.created=$(date --utc +%FT%TZ)" .
      - name: Solve the sample
        run: |
          docker run --detach --read-only -p 127.0.0.1:8080:8080 fourline
          curl -fsS --retry 10 --retry-all-errors 127.0.0.1:8080/solve -d BWBOWBWBBWBWWBWO |
            grep -Fx '{"solvable":true,"steps":5}'
      - name: Push
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}-$ARCH
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker tag fourline "$image"
          docker push "$image"
        shell: bash
        env:
          ARCH: ${{ matrix.arch }}
          TOKEN: ${{ github.token }}

  image-index:
    needs: image
    runs-on: ubuntu-24.04
    permissions:
      packages: write
    steps:
      - name: Give both images one name
        run: |
          name=ghcr.io/${GITHUB_REPOSITORY,,}
          image=$name:${GITHUB_REF_NAME#v}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker buildx imagetools create -t "$image" -t "$name:latest" "$image-amd64" "$image-arm64"
        shell: bash
        env:
          TOKEN: ${{ github.token }}

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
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
        uses: actions/deploy-pages@v5
