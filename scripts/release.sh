# shellcheck shell=bash
# shellcheck disable=SC2154 # `work` is that of scripts/tools.sh.
# Builds the static release binary. A call runs much code once, so it gains from a layout that follows a profile.

host=$(rustc --print host-tuple)

# build_static FOLDER [RUSTC FLAG...]: prints the binary's path.
build_static() {
  RUSTFLAGS="-C target-feature=+crt-static ${*:2}" cargo build --release --locked --target "$host" --target-dir "$1" >&2 ||
    die "the build failed"
  echo "$1/$host/release/function-cloudfront"
}

# Puts the llvm-profdata that fits rustc on PATH, if it can be had.
profile_tools() {
  local own
  own=$(rustc --print sysroot)/lib/rustlib/$host/bin
  if [ -x "$own/llvm-profdata" ]; then
    PATH=$own:$PATH
  elif command -v micromamba >/dev/null; then
    conda_tools llvm "llvm-tools=$(rustc --version --verbose | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')"
  else
    return 1
  fi
}

# Prints the binary's path.
release_binary() {
  local instrumented profile
  if ! profile_tools; then
    [ -z "${CI:-}" ] || die "llvm-profdata is needed; run: rustup component add llvm-tools"
    echo "SKIPPED: the profile, which makes calls faster; run: rustup component add llvm-tools" >&2
    build_static target
    return
  fi
  instrumented=$(build_static target/instrumented -C profile-generate) || exit
  profile=$PWD/target/instrumented/$(sha256sum "$instrumented" | cut -c-12).profdata
  if [ ! -s "$profile" ]; then
    python_tools
    test_certificates "$work/training"
    LLVM_PROFILE_FILE=$work/profiles/%m.profraw PYTHONPATH=scripts/checks python benches/train.py "$instrumented" "$work/training" >&2 ||
      die "the training failed"
    llvm-profdata merge --output "$profile" "$work/profiles"
  fi
  # What the training never ran is inlined only where that makes it smaller.
  build_static target -C "profile-use=$profile" -C llvm-args=-enable-ext-tsp-block-placement \
    -C llvm-args=-inline-cold-callsite-threshold=5 -C llvm-args=-inlinecold-threshold=5
}
