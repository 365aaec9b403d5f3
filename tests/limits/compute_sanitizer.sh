#!/usr/bin/env bash
# Takes the tour of kernels under NVIDIA's checkers. Usage: compute_sanitizer.sh TEST_PROGRAM TOOLKIT_PROGRAMS
source "$(dirname "$0")/../scripts/common.sh"
PATH=$PATH${2:+:$2}
command -v compute-sanitizer >/dev/null || skip "there is no compute-sanitizer"

export TATU_POOL=0
"$1" "[tour],[solvers],[libraries]" # Without a device this ends the script as skipped.
compute-sanitizer --error-exitcode 1 --tool memcheck --report-api-errors no "$1" "[tour],[solvers],[libraries],[own-indices]"
compute-sanitizer --error-exitcode 1 --tool racecheck "$1" "[tour],[solvers]"
