#include <armadillo>
#include <iomanip>
#include <sstream>

#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

template <class Matrix>
std::string printed(const Matrix& matrix) {
  std::ostringstream out;
  matrix.print(out, "header");
  out << std::setprecision(7) << matrix << 0.123456789 << ' ' << size(matrix) << '\n';
  matrix.raw_print(out);
  out << std::fixed << std::setw(12);
  matrix.raw_print(out, "wide");
  out.width(0);
  matrix.brief_print(out, "brief");  // Last, since Armadillo leaves its format in the stream.
  return out.str();
}

template <class T>
void check_like_armadillo(const std::vector<T>& values, uword rows, uword cols) {
  CHECK(printed(Mat<T>(values.data(), rows, cols)) == printed(arma::Mat<T>(values.data(), rows, cols)));
}

template <class T>
void check_pairs(const std::vector<T>& values) {
  for (const T first : values) {
    for (const T second : values) check_like_armadillo<T>({first, 0, second, 1}, 2, 2);
  }
}

TEST_CASE("printing is Armadillo's", "[matrix]") {
  check_pairs<double>({-0.0, 9.99996, -10, 99.5, 100, -1e-4, 1.1e-4, 1e300, HUGE_VAL, -HUGE_VAL, NAN, -NAN});
  check_pairs<float>({1e-4F, 1.5F, -12.25F, 1e10F});
  check_pairs<s64>({9, -10, 100, -9'999'999'999, 10'000'000'000, INT64_MIN});
  check_pairs<u64>({10, 100, UINT64_MAX});
  check_pairs<s32>({-5, INT32_MIN});
  check_pairs<u8>({65, 255});
  check_pairs<cx_double>({{1, -2}, {0, 1e-300}, {NAN, HUGE_VAL}, {-HUGE_VAL, -0.0}});
  check_like_armadillo<double>({}, 0, 3);
  for (const auto& [rows, cols] : {std::pair{6U, 7U}, {5U, 6U}, {7U, 2U}}) {
    check_like_armadillo(elements<double>(linspace(1, 42, 42)), rows, cols);
  }
}

TEST_CASE("cubes and fields print as Armadillo's", "[matrix]") {
  const std::vector<double> values = {1, 2, 3, 40, 500, 6};
  CHECK(printed(cube(values.data(), 1, 2, 3)) == printed(arma::cube(values.data(), 1, 2, 3)));
  CHECK(printed(cube(values.data(), 1, 1, 5)) == printed(arma::cube(values.data(), 1, 1, 5)));
  CHECK(printed(cube(0, 2, 1)) == printed(arma::cube(0, 2, 1)));
  const auto text_of = [&](auto objects, auto object) {
    for (auto& one : objects) one = object;
    std::ostringstream out;
    objects.print(out, "header");
    return out.str();
  };
  CHECK(text_of(field<vec>(2, 2), vec(values)) == text_of(arma::field<arma::vec>(2, 2), arma::vec(values)));
  CHECK(text_of(field<int>(1, 2, 2), 3) == text_of(arma::field<int>(1, 2, 2), 3));
  CHECK(text_of(field<int>(), 0) == text_of(arma::field<int>(), 0));
}

}  // namespace
}  // namespace tatu::test
