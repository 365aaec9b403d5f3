// The untyped side of the solvers and decompositions. These run at once, on real or complex elements.

#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "tatu/detail/expression.hpp"

namespace tatu::detail {

/// A real type takes the real part.
template <class T>
T narrowed(cx_double number) {
  if constexpr (is_cx<T>) {
    return static_cast<T>(number);
  } else {
    return static_cast<T>(number.real());
  }
}

namespace linalg {

/// In the order of the public function's outputs. After a numerical failure the first is null.
using Results = std::array<Expression, 4>;

/// Of `solve_opts` and `inv_opts`.
enum Flag : unsigned {
  fast = 1U << 0,
  equilibrate = 1U << 1,
  refine = 1U << 2,
  no_approx = 1U << 3,
  force_approx = 1U << 4,
  allow_approx = 1U << 5,
  allow_ugly = 1U << 6,
  no_ugly = 1U << 7,
  likely_sympd = 1U << 8,
  no_sympd = 1U << 9,
  no_trimat = 1U << 10,
  no_band = 1U << 11,
};

/// Which singular vectors are wanted.
enum class Vectors : std::uint8_t { none, thin, full };

[[noreturn]] void throw_failure(const char* message);
/// Throws `std::logic_error` if two are the same.
void require_distinct(std::initializer_list<const void*> outputs, const char* who);

Results solve(const Expression& a, const Expression& b, unsigned flags);
/// Sets `rcond` unless it is null.
Results inverse(const Expression& a, bool is_positive_definite, unsigned flags, double* rcond);
constexpr const char* inverse_failure(bool is_positive_definite) {
  return is_positive_definite ? "inv_sympd(): matrix is singular or not positive definite"
                              : "inv(): matrix is singular";
}
Results pinv(const Expression& a, double tolerance, std::string_view method);
Results null_space(const Expression& a, double tolerance);
Results range_space(const Expression& a, double tolerance);

cx_double det(const Expression& a);
/// The determinant is exp(value) * sign.
struct LogDet {
  cx_double value;
  double sign;
};
LogDet log_det(const Expression& a);
std::optional<double> log_det_sympd(const Expression& a);
std::optional<uword> rank(const Expression& a, double tolerance);
double cond(const Expression& a);
double rcond(const Expression& a);
double spectral_norm(const Expression& a);
double norm2est(const Expression& a, double tolerance, uword most_iterations);
bool is_sympd(const Expression& a, std::optional<double> tolerance);

Results chol(const Expression& a, std::string_view layout);
Results pivoted_chol(const Expression& a, std::string_view layout, std::string_view permutation_form);
Results lu(const Expression& a, bool with_permutation);
Results qr(const Expression& a, bool is_thin);
Results pivoted_qr(const Expression& a, std::string_view permutation_form);
/// The values come first here, and then U and V.
Results svd(const Expression& a, Vectors left, Vectors right, std::string_view method);
Results svd_econ(const Expression& a, std::string_view sides, std::string_view method);
Results eig_sym(const Expression& a, bool with_vectors, std::string_view method);
/// `sets` of vectors: none, the right ones, or the left and the right.
Results eig_gen(const Expression& a, int sets, std::string_view balance);
Results eig_pair(const Expression& a, const Expression& b, int sets);
/// The reduced matrix comes first in these two.
Results hess(const Expression& a, bool with_vectors);
Results schur(const Expression& a, bool with_vectors);
Results qz(const Expression& a, const Expression& b, std::string_view first);
/// The balanced matrix comes first, and then the scales and the order.
Results balance(const Expression& a, std::string_view method);
Results sylvester(const Expression& a, const Expression& b, const Expression& c);

Results expmat(const Expression& a);
Results expmat_sym(const Expression& a);
Results logmat(const Expression& a, uword most_roots);
Results logmat_sympd(const Expression& a);
/// A singular matrix gets its best attempt too, and sets `is_singular`, or if that is null a warning.
Results sqrtmat(const Expression& a, bool* is_singular);
Results sqrtmat_sympd(const Expression& a);
Results whole_power(const Expression& a, sword exponent);
Results real_power(const Expression& a, double exponent);

}  // namespace linalg
}  // namespace tatu::detail
