# shellcheck shell=bash
# shellcheck disable=SC2034 # The scripts that source this use them.
# Where the packages go, and under which tag. A registry takes no capitals.

namespace=$(tr '[:upper:]' '[:lower:]' <<<"${REGISTRY:-registry.example.com}/${OWNER:-acme}")
version=${VERSION:-v$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)}
