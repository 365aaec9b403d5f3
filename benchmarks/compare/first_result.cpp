// A small program, for the time from a process's start to its first result. Its device follows.

#include <cstdio>
#include <tatu/tatu.hpp>

int main() try {
  const tatu::fmat A(100, 100, tatu::fill::randu);
  const float mean_square = tatu::accu(tatu::square(A)) / 10000;
  std::printf("%f\n", mean_square);
  std::fflush(stdout);
  std::puts(A.device().model.c_str());
  return std::abs(mean_square - 1.0F / 3) < 0.02F ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
