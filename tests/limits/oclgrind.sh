#!/usr/bin/env bash
# Runs a test on Oclgrind's simulated device, and fails if that reports anything.
# Usage: oclgrind.sh [--every-kernel] OCLGRIND_OPTION... COMMAND...
root=$(dirname "$0")/../..
# shellcheck source=../scripts/common.sh
source "$root/tests/scripts/common.sh"
command -v oclgrind >/dev/null || skip "there is no Oclgrind"
[[ $1 == --every-kernel ]] && wants_every_kernel=1 && shift

# Oclgrind lacks instructions that the optimiser and the inliner write.
TATU_CACHE_DIR="$scratch/cache" TATU_POOL=0 oclgrind --log "$scratch/log" --max-errors 10 \
  --build-options "-cl-opt-disable -Dalways_inline=noinline" "$@"
[[ ! -s $scratch/log ]] || fail "$(cat "$scratch/log")"
[[ -v wants_every_kernel ]] || exit 0

# An entry of the cache holds its source.
was_compiled() { grep -rqaF "$@" "$scratch/cache"; }
for loop in "$root"/src/kernels/*_loop.h; do
  was_compiled -- "$(head -n 1 "$loop")" || fail "the test never reaches $loop"
done
was_compiled "TATU_GLOBAL_BARRIER();" || fail "the test has no kernel with stages"
was_compiled "void triangular(" || fail "the test never launches triangular"
sed -n 's/^TATU_KERNEL \(\w*\)(.*/\1/p' "$root"/src/kernels/* | while read -r kernel; do
  was_compiled "#define TATU_IS_$kernel " || fail "the test never launches $kernel"
done
