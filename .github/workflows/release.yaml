# Publishes under the repository that it runs in. Set the variable REGISTRY to a registry's host.
# For GitHub's own that is all. For another, also set the secrets REGISTRY_USER and REGISTRY_TOKEN, and maybe OWNER.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  REGISTRY: ${{ vars.REGISTRY }}
  OWNER: ${{ vars.OWNER || github.repository_owner }}
  VERSION: ${{ github.ref_name }}

jobs:
  checks:
    uses: ./.github/workflows/ci.yaml

  packages:
    strategy:
      matrix:
        include:
        - {architecture: amd64, runner: ubuntu-24.04}
        - {architecture: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    steps:
    - uses: actions/checkout@v5
    - name: Hold the tag to Cargo.toml
      run: |
        : "${REGISTRY:?set the repository variable REGISTRY}"
        grep --line-regexp --fixed-strings "version = \"${VERSION#v}\"" Cargo.toml
    - uses: actions/setup-go@v6
      with: {go-version: stable, cache: false}
    - run: go install github.com/crossplane/cli/v2/cmd/crossplane@v2.5.0
    - run: rustup toolchain install 1.95 --profile minimal --component llvm-tools && rustup default 1.95
    - run: |
        binary=$(scripts/profiled-binary)
        "$binary" render examples/website.yaml --settled
        BINARY=$binary scripts/package
    - uses: actions/upload-artifact@v4
      with:
        name: linux-${{ matrix.architecture }}
        path: dist

  commands:
    strategy:
      matrix:
        include:
        - {platform: darwin-amd64, runner: macos-15-intel, suffix: ""}
        - {platform: darwin-arm64, runner: macos-15, suffix: ""}
        - {platform: windows-amd64, runner: windows-2025, suffix: .exe}
    runs-on: ${{ matrix.runner }}
    defaults:
      run: {shell: bash}
    steps:
    - uses: actions/checkout@v5
    - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
    - run: cargo run --release --locked -- explain examples/website.yaml shop.example.com/images/a.png
    - uses: actions/upload-artifact@v4
      with:
        name: ${{ matrix.platform }}
        path: target/release/function-cloudfront${{ matrix.suffix }}

  publish:
    needs: [checks, packages, commands]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
    - uses: actions/checkout@v5
    - uses: actions/download-artifact@v5
      with: {path: built}
    - uses: actions/setup-go@v6
      with: {go-version: stable, cache: false}
    - run: go install github.com/crossplane/cli/v2/cmd/crossplane@v2.5.0
    - uses: docker/login-action@v3
      with:
        registry: ${{ vars.REGISTRY }}
        username: ${{ secrets.REGISTRY_USER || github.actor }}
        password: ${{ secrets.REGISTRY_TOKEN || github.token }}
    - run: scripts/push built/linux-amd64 built/linux-arm64
    - name: Attach the binaries and the manifests
      env:
        GH_TOKEN: ${{ github.token }}
      run: |
        mkdir attached
        for platform in linux-amd64 linux-arm64 darwin-amd64 darwin-arm64; do
          cp "built/$platform/function-cloudfront" "attached/function-cloudfront-$platform"
        done
        cp built/windows-amd64/function-cloudfront.exe attached/function-cloudfront-windows-amd64.exe
        cp built/linux-amd64/*.yaml attached
        (cd attached && sha256sum -- * >../checksums.txt)
        gh release create "$VERSION" --repo "$GITHUB_REPOSITORY" --generate-notes checksums.txt attached/*
