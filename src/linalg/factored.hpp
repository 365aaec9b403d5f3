#pragma once

#include <optional>
#include <vector>

#include "linalg/pattern.hpp"
#include "linalg/permutation.hpp"
#include "plan/planner.hpp"

namespace tatu::detail::linalg {

/// The Cholesky factor of one triangle of a square matrix that is not empty.
struct Cholesky {
  Cholesky(Backend& backend, const Expression& a, Triangle given);

  [[nodiscard]] bool has_succeeded() const;

  Triangle stored;  ///< The other triangle is unspecified.
  Array factor;
  Readback diagonal;
};

/// The QR factors of a matrix that is not empty, as `Lapack::qr` leaves them.
struct Householder {
  Householder(Backend& backend, const Expression& a);
  /// The rows that hold R. Below its diagonal are reflectors.
  [[nodiscard]] Expression top() const { return graph::head(factors.values(), 0, tau.rows, ""); }
  /// Multiplies `c` from the left by Q, or by its adjoint.
  void apply_q(const Block& c, bool adjoint) const {
    factors.backend->lapack().apply_q(factors.left(tau.rows), tau, c, adjoint);
  }

  Array factors;
  Array tau;
};

/// What the sums of its columns' magnitudes tell of a square matrix. Making one only queues work, so that one
/// wait can serve for more.
class ColumnSums {
 public:
  struct Summary {
    double norm;  ///< The 1-norm, or NaN.
    /// Whether each diagonal element outweighs the rest of its column by more than rounding. By Varah's
    /// bound, the reciprocal condition is then above epsilon.
    bool is_dominant;
  };

  ColumnSums(Backend& backend, const Expression& a);

  [[nodiscard]] Summary read() const;

 private:
  double epsilon_;
  Readback sums_;
  Readback diagonal_;
};

/// A square matrix that is not empty, as factors that are easy to solve with.
class Factored {
 public:
  /// A Hermitian matrix that is not positive definite is taken as a general one. `a` must be `settled`.
  Factored(Backend& backend, const Expression& a, Pattern pattern);
  /// For a matrix that is known by its lower triangle.
  Factored(const Expression& a, Cholesky cholesky);
  /// On the host, and only to `solve` with.
  Factored(const Expression& a, Band band);

  /// Exactly so. Then a solution is meaningless.
  [[nodiscard]] bool is_singular() const;
  [[nodiscard]] Array solve(const Expression& b) const;
  /// This uses the factors up.
  [[nodiscard]] Expression inverse() &&;
  /// An estimate that errs upwards, seldom by much.
  [[nodiscard]] double rcond() const;
  /// Whether `rcond` is at least epsilon, which is quicker to tell.
  [[nodiscard]] bool is_regular(const std::optional<ColumnSums::Summary>& known = {}) const;
  /// The determinant is the product of these, negated if `is_odd`. Not for the Hermitian pattern.
  [[nodiscard]] std::vector<cx_double> pivots() const;
  [[nodiscard]] bool is_odd() const { return is_odd_; }

 private:
  void take(Cholesky cholesky);
  void take_triangle(Triangle triangle);
  /// Without the permutation, which changes no norm.
  void substitute(const Block& x, bool adjoint) const;
  [[nodiscard]] double diagonal_rcond() const;
  /// It stops once the result is sure to be about `good_enough` or more.
  [[nodiscard]] double estimate_rcond(double norm, double good_enough) const;

  Backend& backend_;
  Expression matrix_;
  Pattern pattern_;
  Array factors_;
  Planner planner_;                // Keeps a triangle that is read where it lies.
  std::vector<Triangular> steps_;  // Their product is the matrix, with its rows in `order_`.
  std::vector<uword> order_;
  Band band_;
  std::vector<uword> band_swaps_;
  bool is_odd_ = false;
  bool has_zero_pivot_ = false;
  Readback diagonal_;  // Of a triangular or diagonal matrix.
};

}  // namespace tatu::detail::linalg
