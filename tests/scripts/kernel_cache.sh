#!/usr/bin/env bash
# The disk cache across processes, on the backend in TATU_BACKEND. Usage: kernel_cache.sh RANDU_PROGRAM
source "$(dirname "$0")/common.sh"
export TATU_CACHE_DIR="$scratch/cache"
program=("$1" --size 9 --trials 1 --type float --engine philox)

if ! "${program[@]}" >"$scratch/log" 2>&1; then
  grep "cannot start" "$scratch/log" && exit 77
  fail "$(cat "$scratch/log")"
fi

# Sizes and seeds are arguments, so there is one kernel. Compiling it again would replace its file.
entry=$(find "$TATU_CACHE_DIR" -type f)
identity=$(stat -c %i "$entry")
"${program[@]}" --size 1001x3
expect_equal "$(find "$TATU_CACHE_DIR" -type f -printf '%i')" "$identity"

truncate -s -100 "$entry"
"${program[@]}"
[[ $(stat -c %i "$entry") != "$identity" ]] || fail "the damaged entry was kept"

TATU_CACHE_DIR=/dev/null/cache "${program[@]}"
