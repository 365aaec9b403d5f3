#include <cmath>

#include "expr/build.hpp"
#include "tatu/detail/linalg.hpp"
#include "tatu/detail/operand.hpp"

namespace tatu::detail {
namespace {

using enum Function;
using graph::map;

std::uint8_t axes_of(uword dim) {
  return dim == graph::whole ? all_axes : static_cast<std::uint8_t>(1U << dim);
}

Shape reduced_shape(Shape shape, std::uint8_t axes) {
  for (uword axis = 0; axis < 3; ++axis) {
    if ((axes >> axis & 1) != 0) shape[axis] = 1;
  }
  return shape;
}

uword length_along(const Expression& a, uword dim) {
  return dim == graph::whole ? a.shape().count() : a.shape()[dim];
}

// What has no value along an empty axis leaves that axis empty.
Expression nothing(const Expression& a, ElementType type, uword dim, std::string_view who) {
  require(dim != graph::whole, who, "object has no elements");
  return filled(type, a.shape());
}

Expression by_parts(Reducer reducer, const Expression& a, std::uint8_t axes) {
  if (!is_complex(a.type())) return reduce_axes(reducer, a, axes);
  return map(complex, reduce_axes(reducer, map(real, a), axes), reduce_axes(reducer, map(imag, a), axes));
}

// Kernels reduce reals only, so halves are multiplied until one element is left.
Expression complex_product(Expression a, uword dim) {
  if (dim == graph::whole) return complex_product(graph::vectorise(std::move(a), 0), 0);
  const uword length = a.shape()[dim];
  if (length <= 1)
    return length == 1 ? a : filled(a.type(), reduced_shape(a.shape(), axes_of(dim)), scalar_of(a.type(), 1));
  Expression halved = graph::head(a, dim, length / 2, "") * graph::tail(a, dim, length / 2, "");
  Expression product = complex_product(wrap(halved, halved.shape(), Cut{}), dim);
  return length % 2 == 0 ? product
                         : product * graph::tail(graph::head(a, dim, length / 2 + 1, ""), dim, 1, "");
}

Expression mean_of(const Expression& a, uword dim) {
  if (!is_integer(a.type())) return by_parts(Reducer::mean, a, axes_of(dim));
  // The sum of narrower integers cannot overflow.
  const ElementType wide = integer_type(8, is_signed(a.type()));
  if (size_of(a.type()) < 8) {
    return detail::cast(
        reduce_axes(Reducer::sum, detail::cast(a, wide), axes_of(dim)) / number(wide, length_along(a, dim)),
        a.type());
  }
  // Otherwise quotients and remainders are summed apart, and joined with truncation towards zero.
  const Expression n = number(wide, length_along(a, dim));
  const Expression rest = reduce_axes(Reducer::sum, a - a / n * n, axes_of(dim));
  Expression quotient = reduce_axes(Reducer::sum, a / n, axes_of(dim)) + rest / n;
  if (!is_signed(wide)) return quotient;
  const Expression direction = map(sign, rest - rest / n * n);
  return graph::where(map(less, direction * map(sign, quotient), number(wide, 0)), quotient + direction,
                      quotient);
}

// The first place of the extreme. Complex numbers go by magnitude.
Expression place_of(Reducer reducer, Expression a, uword dim) {
  if (is_complex(a.type())) a = map(abs, std::move(a));
  // A place is as wide as a value.
  const std::size_t least_bytes = length_along(a, dim) <= UINT32_MAX ? 4 : 8;
  if (const ElementType type = a.type(); size_of(type) < least_bytes)
    a = detail::cast(std::move(a),
                     is_real(type) ? ElementType::f64 : integer_type(least_bytes, is_signed(type)));
  const Reducer of_places = reducer == Reducer::min ? Reducer::place_of_min : Reducer::place_of_max;
  return detail::cast(reduce_axes(of_places, std::move(a), axes_of(dim)), ElementType::u64);
}

Expression extreme(Reducer reducer, const Expression& a, uword dim) {
  if (!is_complex(a.type())) return reduce_axes(reducer, a, axes_of(dim));
  const Expression place = place_of(reducer, a, dim);
  if (dim == graph::whole) return gather(a, place);
  const auto along = [&](std::uint8_t axis) { return axis == dim ? place : iota(place.shape(), axis); };
  return gather(
      a, along(0) + (along(1) + along(2) * index_number(a.shape().cols)) * index_number(a.shape().rows));
}

// `min` asks whether all are set, and `max` whether any is.
Expression truth(Reducer reducer, const Expression& a, uword dim) {
  if (length_along(a, dim) == 0) {
    return filled(ElementType::u64, reduced_shape(a.shape(), axes_of(dim)),
                  {reducer == Reducer::min ? 1U : 0U});
  }
  const Expression flags = detail::cast(map(not_equal, a, graph::scalar(a.type(), {})), ElementType::u32);
  return detail::cast(reduce_axes(reducer, flags, axes_of(dim)), ElementType::u64);
}

Expression magnitude(Expression a) { return map(abs, std::move(a)); }

// Unlike the `max` reducer, a norm must not skip NaN.
Expression extreme_magnitude(Reducer reducer, const Expression& a, std::uint8_t axes) {
  const Expression sizes = magnitude(a);
  const Expression zero = number(sizes.type(), 0);
  return reduce_axes(reducer, sizes, axes) +
         reduce_axes(Reducer::sum, graph::where(map(is_nan, sizes), sizes, zero), axes);
}

Expression vector_norm(const Expression& a, double p, uword dim) {
  const ElementType type = part_type(a.type());
  const std::uint8_t axes = axes_of(dim);
  if (length_along(a, dim) == 0) return filled(type, reduced_shape(a.shape(), axes));
  if (p == 2) return reduce_axes(Reducer::norm, is_complex(a.type()) ? magnitude(a) : a, axes);
  if (p == 1) return reduce_axes(Reducer::sum, magnitude(a), axes);
  if (std::isinf(p)) return extreme_magnitude(p > 0 ? Reducer::max : Reducer::min, a, axes);
  // Scaled by the largest element, so that no power overflows.
  const Expression largest = reduce_axes(Reducer::max, magnitude(a), axes);
  const Expression is_usable = map(logical_and, map(is_finite, largest), largest);
  const Expression scale = graph::where(is_usable, largest, number(type, 1));
  const Expression powers = map(pow, magnitude(a) / stretched(scale, a.shape()), number(type, p));
  return scale * map(pow, reduce_axes(Reducer::sum, powers, axes), number(type, 1 / p));
}

double checked_power(const graph::NormKind& kind, std::string_view who) {
  require(kind.p >= 1 || (std::isinf(kind.p) && kind.p < 0), who, "unsupported vector norm type");
  return kind.p;
}

}  // namespace

bool all_of(const Expression& flags) {
  return value_of<uword>(truth(Reducer::min, flags, graph::whole)) != 0;
}

Expression reduce_axes(Reducer reducer, Expression a, std::uint8_t axes) {
  const Shape shape = reduced_shape(a.shape(), axes);
  const ElementType type = gives_places(reducer) ? unsigned_type(a.type()) : a.type();
  if (a.shape().count() == 0)
    return filled(type, shape, scalar_of(type, reducer == Reducer::product ? 1 : 0));
  const uword length = a.shape().count() / shape.count();
  return make(type, shape, Reduce{reducer, axes, length}, std::move(a));
}

Expression place_among(Reducer reducer, const Expression& values, const Expression& places,
                       std::uint8_t axes) {
  const auto start = [](Reducer of, ElementType type) { return graph::scalar(type, {start_of(of, type)}); };
  const Expression best = reduce_axes(for_values(reducer), values, axes);
  const Expression candidates = graph::where(map(equal, values, stretched(best, values.shape())), places,
                                             start(Reducer::min, places.type()));
  return graph::where(map(not_equal, best, start(reducer, best.type())),
                      reduce_axes(Reducer::min, candidates, axes), number(places.type(), 0));
}

Expression graph::reduce(Statistic statistic, Expression a, uword dim, uword dims) {
  constexpr std::array names = {"sum()",   "prod()",      "mean()",      "min()", "max()",
                                "range()", "index_min()", "index_max()", "all()", "any()"};
  const std::string_view who = names[static_cast<std::size_t>(statistic)];
  if (dim != whole) require_dim(dim, dims, who);
  const bool is_of_places = statistic == Statistic::index_min || statistic == Statistic::index_max;
  if (length_along(a, dim) == 0 && statistic >= Statistic::mean && statistic <= Statistic::index_max) {
    return nothing(a, is_of_places ? ElementType::u64 : a.type(), dim, who);
  }
  switch (statistic) {
    case Statistic::sum: return by_parts(Reducer::sum, a, axes_of(dim));
    case Statistic::prod:
      return is_complex(a.type()) ? complex_product(std::move(a), dim)
                                  : reduce_axes(Reducer::product, std::move(a), axes_of(dim));
    case Statistic::mean: return mean_of(a, dim);
    case Statistic::min: return extreme(Reducer::min, a, dim);
    case Statistic::max: return extreme(Reducer::max, a, dim);
    case Statistic::range: return extreme(Reducer::max, a, dim) - extreme(Reducer::min, a, dim);
    case Statistic::index_min: return place_of(Reducer::min, std::move(a), dim);
    case Statistic::index_max: return place_of(Reducer::max, std::move(a), dim);
    case Statistic::all: return truth(Reducer::min, a, dim);
    case Statistic::any: break;
  }
  return truth(Reducer::max, a, dim);
}

Expression graph::var(Expression a, uword norm_type, uword dim, bool take_root) {
  const std::string_view who = take_root ? "stddev()" : "var()";
  require(norm_type < 2, who, "parameter 'norm_type' must be 0 or 1");
  if (dim != whole) require_dim(dim, 2, who);
  const ElementType result = part_type(a.type());
  const uword length = length_along(a, dim);
  if (length == 0) return dim == whole ? filled(result, {1, 1}) : nothing(a, result, dim, who);
  if (is_integer(result)) a = detail::cast(std::move(a), ElementType::f64);

  // Distances from the first element are exact where it matters: when the mean is large beside the spread.
  const Shape shape = a.shape();
  const Expression shifted = a - stretched(box(a, {0, 0, 0}, reduced_shape(shape, axes_of(dim)), ""), shape);
  const Expression centred = shifted - stretched(mean_of(shifted, dim), shape);
  const uword divisor = norm_type == 1 || length == 1 ? length : length - 1;
  if (take_root) {
    return convert(
        vector_norm(centred, 2, dim) / number(part_type(a.type()), std::sqrt(static_cast<double>(divisor))),
        result);
  }
  const Expression squares = is_complex(a.type())
                                 ? map(square, map(real, centred)) + map(square, map(imag, centred))
                                 : map(square, centred);
  if (shape.count() == 0) return filled(result, reduced_shape(shape, axes_of(dim)));
  return convert(
      wrap(squares, reduced_shape(shape, axes_of(dim)), Reduce{Reducer::mean, axes_of(dim), divisor}),
      result);
}

Expression graph::dot(Expression a, Expression b, bool conjugate_first) {
  require(a.shape().count() == b.shape().count(), conjugate_first ? "cdot()" : "dot()",
          "objects must have the same number of elements");
  b = reshaped(std::move(b), a.shape());
  if (conjugate_first && is_complex(a.type())) a = map(conj, std::move(a));
  return by_parts(Reducer::sum, std::move(a) * std::move(b), all_axes);
}

Expression graph::norm_dot(const Expression& a, const Expression& b) {
  const Expression lengths = vector_norm(a, 2, whole) * vector_norm(b, 2, whole);
  return where(lengths, dot(a, b, false) / lengths, lengths);
}

Expression graph::trace(Expression a) {
  const Expression terms = diagonal_terms(a);
  return by_parts(Reducer::sum, terms ? terms : diagonal(std::move(a), 0, "trace()"), all_axes);
}

graph::NormKind::NormKind(const char* name) {
  const std::string_view text = name == nullptr ? "" : name;
  is_frobenius = text == "fro";
  require(is_frobenius || text == "inf" || text == "+inf" || text == "-inf", "norm()",
          "unsupported norm type");
  if (!is_frobenius) p = text == "-inf" ? -HUGE_VAL : HUGE_VAL;
}

Expression graph::norm(Expression a, NormKind kind) {
  const double p = checked_power(kind, "norm()");
  if (is_vector_or_empty(a.shape()) || kind.is_frobenius) return vector_norm(a, p, whole);
  if (p == 2) return number(part_type(a.type()), linalg::spectral_norm(a));
  require(p == 1 || p == HUGE_VAL, "norm()", "unsupported matrix norm type");
  return vector_norm(vector_norm(a, 1, p == 1 ? 0 : 1), HUGE_VAL, whole);
}

Expression graph::vecnorm(Expression a, NormKind kind, uword dim) {
  if (dim != whole) require_dim(dim, 2, "vecnorm()");
  const double p = checked_power(kind, "vecnorm()");
  if (dim != whole && a.shape()[dim] == 0) return nothing(a, part_type(a.type()), dim, "vecnorm()");
  return vector_norm(a, p, dim);
}

Expression graph::normalise(Expression a, NormKind kind, uword dim) {
  require_dim(dim, 2, "normalise()");
  const Expression norms = vector_norm(a, checked_power(kind, "normalise()"), dim);
  return a / stretched(where(norms, norms, number(norms.type(), 1)), a.shape());
}

}  // namespace tatu::detail
