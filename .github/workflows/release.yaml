# Set the repository variables REGISTRY and OWNER, and the secrets REGISTRY_USER and REGISTRY_TOKEN.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  REGISTRY: ${{ vars.REGISTRY }}
  OWNER: ${{ vars.OWNER || github.repository_owner }}

jobs:
  checks:
    uses: ./.github/workflows/ci.yaml

  build:
    strategy:
      matrix:
        include:
        - {architecture: amd64, runner: ubuntu-24.04}
        - {architecture: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    steps:
    - uses: actions/checkout@v5
    - uses: actions/setup-go@v6
      with: {go-version: stable, cache: false}
    - run: go install github.com/crossplane/cli/v2/cmd/crossplane@v2.5.0
    - run: rustup toolchain install 1.95 --profile minimal --component llvm-tools && rustup default 1.95
    - run: sudo apt-get update && sudo apt-get install --yes libdeflate-tools
    - run: scripts/package
    - uses: actions/upload-artifact@v4
      with:
        name: ${{ matrix.architecture }}
        path: dist

  publish:
    needs: [checks, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
    - uses: actions/download-artifact@v5
    - uses: actions/setup-go@v6
      with: {go-version: stable, cache: false}
    - run: go install github.com/crossplane/cli/v2/cmd/crossplane@v2.5.0
    - uses: docker/login-action@v3
      with:
        registry: ${{ vars.REGISTRY }}
        username: ${{ secrets.REGISTRY_USER }}
        password: ${{ secrets.REGISTRY_TOKEN }}
    - name: Push both packages for both architectures
      run: |
        for name in function-cloudfront configuration-cloudfront; do
          crossplane xpkg push --package-files "amd64/$name.xpkg,arm64/$name.xpkg" "${REGISTRY:?}/${OWNER,,}/$name:$GITHUB_REF_NAME"
        done
    - name: Attach the binaries
      env:
        GH_TOKEN: ${{ github.token }}
      run: |
        for architecture in amd64 arm64; do
          cp "$architecture/function-cloudfront" "function-cloudfront-linux-$architecture"
        done
        gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes function-cloudfront-linux-*
