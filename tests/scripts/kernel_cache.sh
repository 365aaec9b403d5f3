#!/usr/bin/env bash
# The disk cache across processes, on the backend in TATU_BACKEND. Usage: kernel_cache.sh RANDU_PROGRAM
source "$(dirname "$0")/common.sh"
export TATU_CACHE_DIR="$scratch/cache"
program=("$1" --size 9 --trials 1 --type float --engine philox)

if ! "${program[@]}" >"$scratch/log" 2>&1; then
  grep "cannot start" "$scratch/log" && exit 77
  fail "$(cat "$scratch/log")"
fi

# Sizes and seeds are arguments, so they need no new kernel. Compiling one again would replace its file.
identities() { find "$TATU_CACHE_DIR" -type f -printf '%i\n' | sort; }
before=$(identities)
"${program[@]}" --size 1001x3
expect_equal "$(identities)" "$before"

entry=$(find "$TATU_CACHE_DIR" -type f -print -quit)
identity=$(stat -c %i "$entry")
truncate -s -100 "$entry"
"${program[@]}"
[[ $(stat -c %i "$entry") != "$identity" ]] || fail "the damaged entry was kept"

# Permissions would not stop root.
for unwritable in /dev/null/cache /proc; do TATU_CACHE_DIR=$unwritable "${program[@]}"; done

# Eight processes race to make the folder and its entries, and leave what the next finds whole.
export TATU_CACHE_DIR="$scratch/new/cache"
umask 0
processes=()
for _ in {1..8}; do
  "${program[@]}" >/dev/null &
  processes+=($!)
done
for process in "${processes[@]}"; do wait "$process"; done
expect_equal "$(find "$TATU_CACHE_DIR" -printf '%m\n' | uniq | xargs)" "700 600"
expect_equal "$(identities | wc -l)" "$(wc -l <<<"$before")"
TATU_TRACE=1 "${program[@]}" 2>"$scratch/trace"
grep -q "from the disk cache" "$scratch/trace" || fail "$(cat "$scratch/trace")"
