// The questions about a whole matrix. They run at once.

#include <algorithm>

#include "backend/backend.hpp"
#include "expr/build.hpp"

namespace tatu::detail {
namespace {

using enum Function;
using graph::map;

}  // namespace

bool rises_strictly(const Expression& column) {
  const uword count = column.shape().rows;
  return count < 2 ||
         all_of(map(less, graph::head(column, 0, count - 1, ""), graph::tail(column, 0, count - 1, "")));
}

bool graph::holds(Property property, Expression a) {
  const Shape shape = a.shape();
  const auto is_zero_unless = [&](Function relation) {
    return all_of(
        map(logical_or, map(relation, iota(shape, 0), iota(shape, 1)), map(equal, a, scalar(a.type(), {}))));
  };
  const auto has_none = [&](Function test) { return all_of(map(equal, map(test, a), index_number(0))); };
  switch (property) {
    case Property::finite: return all_of(map(is_finite, a));
    case Property::no_nan: return has_none(is_nan);
    case Property::no_inf: return has_none(is_inf);
    case Property::trimatu: return shape.rows == shape.cols && is_zero_unless(less_equal);
    case Property::trimatl: return shape.rows == shape.cols && is_zero_unless(greater_equal);
    case Property::diagmat: break;
  }
  return is_zero_unless(equal);
}

bool graph::is_sorted(const Expression& a, std::string_view direction, uword dim) {
  require_dim(dim, 2, "is_sorted()");
  // As in Armadillo, one letter decides: the first, or the one after "strict".
  const bool is_strict = direction.starts_with('s');
  direction.remove_prefix(is_strict ? std::min<std::size_t>(direction.size(), 6) : 0);
  const bool descends = direction.starts_with('d');
  require(descends || direction.starts_with('a'), "is_sorted()", "unknown sort direction");
  if (a.shape()[dim] < 2) return true;
  // Disorder mostly shows at once. On a GPU the second wait would cost more than it saves.
  if (a.shape().count() > 4096 && node_of(a).is_ready && device_of({a}).is_host()) {
    Shape corner{1, 1};
    corner[dim] = std::min<uword>(a.shape()[dim], 32);
    if (!is_sorted(box(a, {0, 0, 0}, corner, ""), descends ? "descend" : "ascend", dim)) return false;
  }
  const Expression keys = is_complex(a.type()) ? map(abs, a) : a;
  Expression lower = head(keys, dim, a.shape()[dim] - 1, "");
  Expression higher = tail(keys, dim, a.shape()[dim] - 1, "");
  if (descends) std::swap(lower, higher);
  return all_of(map(equal, map(is_strict ? less_equal : less, higher, lower), index_number(0)));
}

bool graph::is_zero(Expression a, Scalar tolerance) {
  const ElementType type = part_type(a.type());
  with_type(type, [&]<class T>(T) {
    require(!(from_bits<T>(tolerance.real) < T{}), "is_zero()", "parameter 'tol' must be >= 0");
  });
  const auto is_small = [&](Function part) {
    return map(less_equal, map(abs, map(part, a)), scalar(type, tolerance));
  };
  return a.shape().count() != 0 && all_of(map(logical_and, is_small(real), is_small(imag)));
}

bool graph::is_symmetric(const Expression& a, bool conjugate, double tolerance) {
  require(tolerance >= 0, conjugate ? "is_hermitian()" : "is_symmetric()", "parameter 'tol' must be >= 0");
  if (a.shape().rows != a.shape().cols) return false;
  if (tolerance == 0) return all_of(map(equal, a, transpose(a, conjugate)));
  const Expression values = is_integer(a.type()) ? detail::cast(a, ElementType::f64) : a;
  const Expression limit = norm(values, "inf") * number(part_type(values.type()), tolerance);
  return all_of(map(less_equal, norm(values - transpose(values, conjugate), "inf"), limit));
}

bool graph::approx_equal(const Expression& a, const Expression& b, std::string_view method, double tolerance,
                         const double* relative) {
  constexpr std::string_view who = "approx_equal()";
  require(method == "absdiff" || method == "reldiff" || method == "both", who,
          R"(argument 'method' must be "absdiff" or "reldiff" or "both")");
  require(method != "both" || relative != nullptr, who,
          R"(argument 'method' is "both", but only one 'tol' argument has been given)");
  const double ratio = relative != nullptr ? *relative : tolerance;
  require(tolerance >= 0 && ratio >= 0, who, "argument 'tol' must be >= 0");
  if (a.shape() != b.shape()) return false;

  // Integers are subtracted without a sign, where the distance between any two fits.
  const auto distance_of = [&] {
    if (!is_integer(a.type())) return map(abs, a - b);
    return detail::cast(map(max, a, b) - map(min, a, b), unsigned_type(a.type()));
  };
  const ElementType type = is_integer(a.type()) ? ElementType::f64 : part_type(a.type());
  const Expression distance = detail::cast(distance_of(), type);
  const auto size_of_element = [&](const Expression& x) {
    return map(abs, is_integer(x.type()) ? detail::cast(x, type) : x);
  };
  Expression is_close = map(equal, a, b);
  if (method != "reldiff")
    is_close = map(logical_or, is_close, map(less_equal, distance, number(type, tolerance)));
  if (method != "absdiff") {
    const Expression share = distance / map(max, size_of_element(a), size_of_element(b));
    is_close = map(logical_or, is_close, map(less_equal, share, number(type, ratio)));
  }
  return all_of(is_close);
}

}  // namespace tatu::detail
