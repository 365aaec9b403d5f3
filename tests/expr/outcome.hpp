#pragma once

#include <array>
#include <complex>
#include <string>
#include <vector>

namespace tatu::test {

/// What one statement gave, in either library.
struct Outcome {
  std::string statement;
  std::string error;  ///< The kind of exception, if any.
  std::string type;   ///< The element's kind and size, and whether the result is a scalar.
  std::array<unsigned long long, 3> size{};
  std::vector<std::complex<long double>> values;
  bool kept_operands = true;  ///< After an error.
};

enum class Suite { functions, views, shapes, reductions };

/// The statements of statements.inc.
std::vector<Outcome> outcomes_in_armadillo(Suite suite);
std::vector<Outcome> outcomes_in_tatu(Suite suite);

}  // namespace tatu::test
