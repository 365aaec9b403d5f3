#!/usr/bin/env bash
# Tries every way to get tatu, on the last commit. `./run test-packages` installs what it needs.
# Usage: packages.sh [--reuse BUILD_DIR] [CMAKE_OPTION...]
# The packages come from a fresh build, which is removed before they are tried, or from the one to reuse.
source "$(dirname "$0")/consumer.sh"
root=$(git -C "$here" rev-parse --show-toplevel)

if [[ ${1:-} == --reuse ]]; then
  build=$2
  shift 2
else
  build="$scratch/source/build"
  git clone --quiet "$root" "$scratch/source"
  cmake -S "$scratch/source" -B "$build" -DTATU_TESTS=OFF -DTATU_BENCHMARKS=OFF -DTATU_UNITY=ON "$@"
  cmake --build "$build" --parallel "$(nproc)"
fi
cpack --config "$build/CPackConfig.cmake" -B "$scratch/packages"
rm -rf "$scratch/source" "$scratch/packages/_CPack_Packages"

echo "== The Debian packages, with g++ and C++20"
apt-get install --simulate "$scratch"/packages/*.deb
for package in "$scratch"/packages/*.deb; do dpkg-deb --extract "$package" "$scratch/deb"; done
"$scratch/deb/usr/bin/tatu-info" cpu
use_with_cmake "$scratch/from-deb" g++ 20 -DCMAKE_PREFIX_PATH="$scratch/deb/usr"

echo "== The tarball, with clang++ and C++17"
prefix="$scratch/tarball"
mkdir "$prefix"
tar --extract --file "$scratch"/packages/*.tar.gz --directory "$prefix" --strip-components 1
"$prefix/bin/tatu-info"
use_with_cmake "$scratch/from-tarball" clang++ 17 -DCMAKE_PREFIX_PATH="$prefix"

echo "== pkg-config"
use_with_pkg_config "$prefix" clang++ 20
flags_of "$prefix" tatu-armadillo
g++ -std=c++17 "$project/written_for_armadillo.cpp" "${flags[@]}" -o "$scratch/ported"
"$scratch/ported"

echo "== nvcc"
if command -v nvcc; then
  flags_of "$prefix" tatu
  for standard in 17 20; do
    nvcc -std=c++$standard --forward-unknown-to-host-compiler "$project/shared_memory.cu" "${flags[@]}" -o "$scratch/cu"
  done
  if "$prefix/bin/tatu-info" --list cuda &>/dev/null; then
    "$scratch/cu"
  else
    expect_error "the cuda backend cannot start" "$scratch/cu"
    echo "skipped: there is no CUDA device, so the kernel was only compiled"
  fi
else
  echo "skipped: there is no nvcc"
fi

echo "== FetchContent, with clang++ building the library"
use_with_cmake "$scratch/fetched" clang++ 20 -DTATU_URL="file://$root" -DTATU_TAG="$(git -C "$root" rev-parse HEAD)" \
  -DTATU_UNITY=ON "$@"
echo "All passed, but for any that are marked above as skipped."
