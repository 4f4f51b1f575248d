# shellcheck shell=bash
# What the scripts share: tools installed on demand, a scratch folder, and background processes.

tools=${FUNCTION_CLOUDFRONT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/function-cloudfront}
work=$(mktemp -d)
started=()
mkdir -p "$tools"

clean_up() {
  local index
  for ((index = ${#started[@]} - 1; index >= 0; index--)); do
    kill "${started[index]}" 2>/dev/null || true
    wait "${started[index]}" 2>/dev/null || true
  done
  rm -rf "$work"
}
trap clean_up EXIT

die() {
  echo "error: $*" >&2
  exit 1
}

# conda_tools NAME PACKAGE...: puts conda-forge's packages on PATH.
conda_tools() {
  local folder=$tools/$1
  shift
  if [ "$(cat "$folder/packages" 2>/dev/null)" != "$*" ]; then
    command -v micromamba >/dev/null || die "micromamba is needed to install $*"
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@" >&2
    echo "$*" >"$folder/packages"
  fi
  PATH=$folder/bin:$PATH
}

python_tools() {
  [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python"
  "$tools/python/bin/pip" install --quiet --disable-pip-version-check --requirement scripts/requirements.txt
  PATH=$tools/python/bin:$PATH
}

# Prints a folder with the providers' and Crossplane's CRDs.
crd_folder() {
  if [ -n "${CLOUDFRONT_TEST_DATA:-}" ]; then
    echo "$CLOUDFRONT_TEST_DATA/crds"
    return
  fi
  local folder source file
  while read -r folder source file; do
    [ -s "$tools/crds/$folder/$file" ] ||
      curl --fail --silent --show-error --location --create-dirs --output "$tools/crds/$folder/$file" \
        "https://raw.githubusercontent.com/$source/$file" || die "cannot download $source/$file"
  done <scripts/crds.txt
  echo "$tools/crds"
}

free_port() {
  python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

# background NAME COMMAND...: runs until the script ends.
background() {
  local name=$1
  shift
  "$@" >"$work/$name.log" 2>&1 &
  started+=($!)
}

# wait_for NAME COMMAND...: until the command succeeds.
wait_for() {
  local name=$1
  shift
  for _ in $(seq 240); do
    "$@" >/dev/null 2>&1 && return
    sleep 0.5
  done
  tail -n 20 "$work/$name.log" >&2
  die "$name did not start"
}

# test_certificates FOLDER: ca.crt, and tls and client certificates for 127.0.0.1, in Crossplane's form.
test_certificates() (
  mkdir "$1" && cd "$1" || exit
  exec 2>/dev/null
  openssl req -x509 -newkey rsa:2048 -nodes -keyout ca.key -out ca.crt -subj /CN=authority
  for name in tls client; do
    openssl genrsa -traditional -out "$name.key" 2048
    openssl req -x509 -key "$name.key" -CA ca.crt -CAkey ca.key -out "$name.crt" -subj "/CN=$name" \
      -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
  done
  chmod a+r tls.key
)

# Puts etcd, kube-apiserver, kube-controller-manager and kubectl on PATH.
kubernetes_tools() {
  if [ -n "${KUBEBUILDER_ASSETS:-}" ]; then
    PATH=$KUBEBUILDER_ASSETS:$PATH
  else
    conda_tools kubernetes kubernetes-server=1.34.3 kubernetes-client=1.34 etcd
  fi
}

# go_quickly build|install ARGUMENT...: alike for all programs, so that they share what is compiled.
# The compiler takes half the time when it inlines only within the standard library and collects its garbage less often.
go_quickly() {
  CGO_ENABLED=0 GOGC=400 GOMEMLIMIT=4GiB \
    go "$1" -gcflags='all=-dwarf=false -l' -gcflags=std=-dwarf=false "${@:2}"
}

# go_module PATH@VERSION: downloads it, and prints its folder.
go_module() {
  go mod download "$1"
  echo "$(go env GOMODCACHE)/$1"
}

# Names Crossplane's core binary, its CRDs and its chart, unless they are given.
crossplane_core() {
  [ -z "${CROSSPLANE_BINARY:-}" ] || [ -z "${CROSSPLANE_CRDS:-}" ] || [ -z "${CROSSPLANE_CHART:-}" ] || return 0
  local folder=$tools/crossplane-2.5.0-2.4.0 core=github.com/crossplane/crossplane
  # Without its version it finds no package compatible.
  local stamp=github.com/crossplane/crossplane-runtime/v2/pkg/version.version
  # Its go.mod has a replace directive, which `go install` refuses, so it is built as a dependency.
  [ -x "$folder/core-2.4.0" ] || (
    mkdir "$work/core" && cd "$work/core" && go mod init tools &&
      go mod edit -require "$core/v2@v2.4.0" -require "$core/apis/v2@v2.4.0" &&
      go_quickly build -mod=mod -ldflags "-s -w -X $stamp=v2.4.0" -o "$folder/core-2.4.0" "$core/v2/cmd/crossplane"
  )
  CROSSPLANE_CRDS=$(go_module "$core/v2@v2.4.0")/cluster/crds
  export CROSSPLANE_BINARY=$folder/core-2.4.0 CROSSPLANE_CRDS CROSSPLANE_CHART=${CROSSPLANE_CRDS%/crds}/charts/crossplane
}

# Puts the crossplane CLI on PATH.
crossplane_cli() {
  local folder=$tools/crossplane-2.5.0-2.4.0
  [ -x "$folder/bin/crossplane" ] || GOBIN=$folder/bin go_quickly install -ldflags "-s -w" github.com/crossplane/cli/v2/cmd/crossplane@v2.5.0
  PATH=$folder/bin:$PATH
}

# With the core binary, the CLI renders without Docker.
crossplane_tools() {
  crossplane_cli
  crossplane_core
}

# Names the function's binary in FUNCTION, unless it is given. It is a copy, which no later build replaces.
function_binary() {
  if [ -z "${FUNCTION:-}" ]; then
    cargo build --locked
    cp target/debug/function-cloudfront "$work/"
  fi
  FUNCTION=$(realpath "${FUNCTION:-$work/function-cloudfront}")
  export FUNCTION
}
