// Prints the same numbers on every backend.

#include <iostream>
#include <tatu/tatu.hpp>

int main() try {
  using namespace tatu;
  rng::set_seed(42);
  const fmat normals = randn<fmat>(2, 4);
  const irowvec dice = randi<irowvec>(6, distr_param(1, 6));
  normals.print("normals");
  dice.print("dice");
  std::cerr << "drawn on " << normals.device() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
