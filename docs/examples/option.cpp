// Prices a European call by Monte Carlo. One kernel draws the samples and adds them up, so none is stored.

#include <tatu/tatu.hpp>

int main() try {
  using namespace tatu;
  rng::set_seed(1);
  const double price = mean(fmax(100 * exp(0.03 + 0.2 * randn<vec>(1e7)) - 100, 0.0));
  const double exact = 100 * (std::exp(0.05) * normcdf(0.35) - normcdf(0.15));
  std::cout << price << " against " << exact << '\n';
  return std::abs(price - exact) < 0.03 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
