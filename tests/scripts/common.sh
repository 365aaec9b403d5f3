# shellcheck shell=bash
# What the test scripts share.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

# expect_error TEXT COMMAND...: the command must fail, and say TEXT.
expect_error() {
  if "${@:2}" >"$scratch/error" 2>&1; then fail "${*:2} succeeded"; fi
  grep -qF -- "$1" "$scratch/error" || fail "${*:2} did not say '$1' but: $(cat "$scratch/error")"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
  [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"
}
