name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
    - uses: actions/checkout@v5
      with: {fetch-depth: 0} # The lab upgrades from the first release.
    - uses: actions/setup-go@v6
      with: {go-version: stable, cache: false}
    - uses: mamba-org/setup-micromamba@v2
    - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
    - name: Run the checks
      # Root is needed for the chroot and the lab's network namespace.
      # The recorded third-party data is not in the repository.
      run: sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" WITHOUT_TEST_DATA=1 bash .ci/run
