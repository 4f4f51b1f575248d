name: Run tiers
description: Runs tiers of .ci/run, with their tools and Rust's dependencies cached.

inputs:
  tiers:
    description: Names from .ci/tiers, separated by spaces
    required: true

runs:
  using: composite
  steps:
  - uses: actions/setup-go@v6
    with: {go-version: stable, cache: false}
  - uses: mamba-org/setup-micromamba@v2
  - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
    shell: bash
  - uses: Swatinem/rust-cache@v2
    with:
      key: ${{ inputs.tiers }}
  - uses: actions/cache@v4
    with:
      path: ~/.cache/function-cloudfront
      key: tools-${{ inputs.tiers }}-${{ hashFiles('scripts/tools.sh', 'scripts/requirements.txt', 'scripts/crds.txt', 'tests/lab/binaries.sh', 'tests/lab/provider-aws/*') }}
  - name: Run ${{ inputs.tiers }}
    # Root is needed for apt, the chroot and the lab's network namespace.
    # The recorded third-party data is not in the repository.
    run: sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" WITHOUT_TEST_DATA=1 .ci/run ${{ inputs.tiers }}
    shell: bash
  - name: Let the caches read what root has written
    run: sudo chown --recursive "$USER" . ~/.cargo ~/.cache
    shell: bash
