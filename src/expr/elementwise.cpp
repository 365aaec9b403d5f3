#include <stdexcept>

#include "expr/build.hpp"
#include "tatu/datum.hpp"

namespace tatu::detail {
namespace {

using enum Function;

std::string_view name_in_errors(Function function) {
  switch (function) {
    case add: return "addition";
    case subtract: return "subtraction";
    case multiply: return "element-wise multiplication";
    case divide: return "element-wise division";
    case less: return "operator<";
    case less_equal: return "operator<=";
    case greater: return "operator>";
    case greater_equal: return "operator>=";
    case equal: return "operator==";
    case not_equal: return "operator!=";
    case logical_and: return "operator&&";
    case logical_or: return "operator||";
    case select: return "where";
    case complex: return "Mat()";
    default: return primitive_of(function).name;
  }
}

// Scalars fit any shape.
[[gnu::always_inline]] inline const Expression& shaping(Function function, const Expression& a,
                                                        const Expression& b) {
  if (is_scalar(a)) return b;
  if (a.shape() != b.shape() && !is_scalar(b))
    throw_incompatible(name_in_errors(function), a.shape(), b.shape());
  return a;
}

void require_for_complex(Function function) {
  for (const Function real_only : {expm1, log1p, cbrt, erf, erfc, tgamma, lgamma, atan2, hypot, less,
                                   less_equal, greater, greater_equal, fmin, fmax}) {
    if (function == real_only)
      throw std::logic_error(std::string(name_in_errors(function)) + ": not defined for complex elements");
  }
}

[[gnu::always_inline]] inline Expression map_promoted(Function function, const Shape& shape, Expression&& a,
                                                      Expression&& b) {
  ElementType type = a.type();
  if (is_complex(type)) require_for_complex(function);
  if (function == pow && is_scalar(b)) {
    const Scalar exponent = node_of(b).as<Constant>()->value;
    if (exponent.real == scalar_of(type, 2).real && exponent.imag == 0)
      return graph::map(square, std::move(a));
  }
  if (function == complex) type = promoted(type, ElementType::c32);
  return make(gives_flags(function) ? ElementType::u64 : type, shape, Map{function}, std::move(a),
              std::move(b));
}

template <class Transform>
Expression on_each_part(const Expression& a, const Transform& transform) {
  if (!is_complex(a.type())) return transform(a, &Scalar::real);
  return graph::map(complex, transform(graph::map(real, a), &Scalar::real),
                    transform(graph::map(imag, a), &Scalar::imag));
}

// The three arguments of a density, in one real type and one shape.
struct Normal {
  Normal(Expression x, Expression mean, Expression sd) {
    require(is_real(x.type()), "normal distribution", "the elements must be real");
    const Shape shape = shaping(subtract, shaping(subtract, x, mean), sd).shape();
    type = x.type();
    deviation = spread_scalar(std::move(sd), shape);
    z = (spread_scalar(std::move(x), shape) - std::move(mean)) / deviation;
  }

  [[nodiscard]] Expression exponent() const { return number(type, -0.5) * graph::map(square, z); }

  ElementType type;
  Expression deviation;
  Expression z;
};

}  // namespace

Expression cast(Expression a, ElementType type) {
  if (a.type() == type) return a;
  const Shape shape = a.shape();
  if (is_scalar(a) && type == promoted(a.type(), ElementType::c32) && is_real(a.type())) {
    return graph::scalar(type, node_of(a).as<Constant>()->value);
  }
  return make(type, shape, Map{Function::cast}, std::move(a));
}

Expression graph::convert(Expression a, ElementType type) {
  if (a.type() == type) return a;
  const Shape shape = a.shape();
  return make(type, shape, Map{Function::convert}, std::move(a));
}

Expression graph::map(Function function, Expression a) {
  ElementType type = a.type();
  if (is_complex(type)) {
    require_for_complex(function);
    if (function == abs || function == real || function == imag || function == arg || function == eps)
      type = part_type(type);
  }
  return make(gives_flags(function) ? ElementType::u64 : type, a.shape(), Map{function}, std::move(a));
}

Expression graph::map(Function function, Expression a, Expression b) {
  const Shape& shape = shaping(function, a, b).shape();
  ElementType type = a.type();
  if (type != b.type()) {
    type = promoted(type, b.type());
    return map_promoted(function, shape, detail::cast(a, type), detail::cast(b, type));
  }
  return map_promoted(function, shape, std::move(a), std::move(b));
}

Expression graph::where(Expression mask, Expression a, Expression b) {
  const Shape shape = shaping(select, shaping(select, mask, a), b).shape();
  const ElementType type = promoted(a.type(), b.type());
  return make(type, shape, Map{select}, std::move(mask), detail::cast(std::move(a), type),
              detail::cast(std::move(b), type));
}

Expression graph::clamp(Expression a, Scalar lowest, Scalar highest) {
  return on_each_part(a, [&](const Expression& part, Bits Scalar::*which) {
    with_type(part.type(), [&]<class T>(T) {
      require(!(from_bits<T>(lowest.*which) > from_bits<T>(highest.*which)), "clamp()",
              "min_val must be less than max_val");
    });
    // In this order NaN stays NaN.
    return map(max, scalar(part.type(), {lowest.*which}),
               map(min, scalar(part.type(), {highest.*which}), part));
  });
}

Expression graph::replace(Expression a, Scalar old_value, Scalar new_value) {
  const bool is_old_nan = with_type(part_type(a.type()), [&]<class T>(T) {
    return std::isnan(from_bits<T>(old_value.real)) || std::isnan(from_bits<T>(old_value.imag));
  });
  return where(is_old_nan ? map(is_nan, a) : map(equal, a, scalar(a.type(), old_value)),
               scalar(a.type(), new_value), a);
}

Expression graph::clean(Expression a, Scalar threshold) {
  return on_each_part(a, [&](const Expression& part, Bits Scalar::*) {
    return where(map(less_equal, map(abs, part), scalar(part.type(), threshold)), scalar(part.type(), {}),
                 part);
  });
}

Expression graph::normpdf(Expression x, Expression mean, Expression deviation) {
  const Normal normal(std::move(x), std::move(mean), std::move(deviation));
  return map(exp, normal.exponent()) / (normal.deviation * number(normal.type, datum::sqrt2pi));
}

Expression graph::log_normpdf(Expression x, Expression mean, Expression deviation) {
  const Normal normal(std::move(x), std::move(mean), std::move(deviation));
  return normal.exponent() - (map(log, normal.deviation) + number(normal.type, datum::log_sqrt2pi));
}

Expression graph::normcdf(Expression x, Expression mean, Expression deviation) {
  const Normal normal(std::move(x), std::move(mean), std::move(deviation));
  return number(normal.type, 0.5) * map(erfc, normal.z / number(normal.type, -datum::sqrt2));
}

}  // namespace tatu::detail
