#!/usr/bin/env bash
# Compiles one file of 100 different statements with tatu and with Armadillo, and prints the processor time.
set -euo pipefail
include=$(dirname "$0")/../include
source_file=$(mktemp --suffix=.cpp)
trap 'rm -f "$source_file"' EXIT

{
  echo '#include HEADER'
  echo 'using namespace LIBRARY;'
  echo 'void work(mat& A, mat& B, mat& C, vec& v, double& x) {'
  for name in exp log sqrt abs sin cos tanh floor square sign; do
    echo "C = 2 * A + B % C - $name(A); C += $name(A.t()) / 3; x += accu($name(A - B));"
    echo "v = sum($name(A), 1); A.col(1) = $name(v) + B.col(0); C.each_col() -= $name(v);"
    echo "x = mean($name(v % v)); C = join_rows($name(A), B); x = dot($name(v), v); C.cols(0, 1) %= $name(B.cols(1, 2));"
  done
  echo '}'
} >"$source_file"

TIMEFORMAT='%U s'
for library in "tatu tatu/tatu.hpp" "arma armadillo"; do
  printf '%s: ' "${library% *}"
  time "${CXX:-g++}" -std=c++17 -O2 -I"$include" -DLIBRARY="${library% *}" -DHEADER="<${library#* }>" \
    -c "$source_file" -o /dev/null
done
