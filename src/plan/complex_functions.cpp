// Complex functions in terms of real ones. The inverse functions and tanh follow Kahan, "Branch cuts for
// complex elementary functions" (1987), which keeps their cuts and signed zeros where C++ has them.

#include <numbers>

#include "plan/builder.hpp"

namespace tatu::detail {
namespace {

using F = Function;

Value magnitude(Parts z) { return call(F::hypot, z.real, z.imag); }
Value in_both(Parts flags) { return both(flags.real, flags.imag); }
Value in_either(Parts flags) { return either(flags.real, flags.imag); }
Value is_zero(Parts z) { return both(equal(z.real, 0), equal(z.imag, 0)); }
Parts choose(Value flag, Parts a, Parts b) {
  return {select(flag, a.real, b.real), select(flag, a.imag, b.imag)};
}
Parts number(Parts like, double real) { return {literal(like.real, real), literal(like.real, 0)}; }
Parts scaled(Parts z, double factor) { return {z.real * factor, z.imag * factor}; }
Parts times_i(Parts z) { return {-z.imag, z.real}; }
Parts over_i(Parts z) { return {z.imag, -z.real}; }

Parts multiply(Parts a, Parts b) {
  return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
}

// Smith's method, which squares nothing and so overflows only if the result does.
Parts divide(Parts a, Parts b) {
  const Value is_steep = call(F::abs, b.real) < call(F::abs, b.imag);
  a = choose(is_steep, over_i(a), a);
  b = choose(is_steep, over_i(b), b);
  const Value ratio = select(equal(b.imag, 0), b.imag, b.imag / b.real);
  const Value divisor = b.real + b.imag * ratio;
  return {(a.real + a.imag * ratio) / divisor, (a.imag - a.real * ratio) / divisor};
}

// A zero factor wins, even over one that has overflowed.
Value times(Value large, Value factor) {
  return select(equal(factor, 0), factor * call(F::copysign, literal(large, 1), large), large * factor);
}

Parts exponential(Parts z) {
  const Value size = call(F::exp, z.real);
  return {size * call(F::cos, z.imag), times(size, call(F::sin, z.imag))};
}

Parts logarithm(Parts z) { return {call(F::log, magnitude(z)), call(F::atan2, z.imag, z.real)}; }

Parts root(Parts z) {
  const Value larger = call(F::sqrt, 0.5 * call(F::abs, z.real) + 0.5 * magnitude(z));
  const Value smaller = select(equal(larger, 0), larger, call(F::abs, z.imag) / (2 * larger));
  const Value is_left = z.real < 0;
  return {select(is_left, smaller, larger), call(F::copysign, select(is_left, larger, smaller), z.imag)};
}

Parts hyperbolic_sine(Parts z) {
  return {call(F::sinh, z.real) * call(F::cos, z.imag), times(call(F::cosh, z.real), call(F::sin, z.imag))};
}

Parts hyperbolic_cosine(Parts z) {
  return {call(F::cosh, z.real) * call(F::cos, z.imag), times(call(F::sinh, z.real), call(F::sin, z.imag))};
}

Parts sine(Parts z) { return over_i(hyperbolic_sine(times_i(z))); }

Parts hyperbolic_tangent(Parts z) {
  const Value t = call(F::tan, z.imag);
  const Value beta = 1 + t * t;
  const Value s = call(F::sinh, z.real);
  const Value divisor = 1 + beta * s * s;
  const Value distance = call(F::abs, z.real);
  const Parts far = {call(F::copysign, literal(t, 1), z.real), 4 * t / beta * call(F::exp, -2 * distance)};
  return choose(distance > 20, far, {beta * call(F::sqrt, 1 + s * s) * s / divisor, t / divisor});
}

Parts arcsine(Parts z) {
  const Parts below = root({1 - z.real, -z.imag});
  const Parts above = root({1 + z.real, z.imag});
  return {call(F::atan2, z.real, below.real * above.real - below.imag * above.imag),
          call(F::asinh, below.real * above.imag - below.imag * above.real)};
}

Parts arccosine(Parts z) {
  const Parts below = root({1 - z.real, -z.imag});
  const Parts above = root({1 + z.real, z.imag});
  return {2 * call(F::atan2, below.real, above.real),
          call(F::asinh, above.real * below.imag - above.imag * below.real)};
}

Parts area_cosine(Parts z) {
  const Parts angle = arccosine(z);
  return {call(F::abs, angle.imag), call(F::copysign, angle.real, z.imag)};
}

Parts area_tangent(Parts z) {
  // Scaled by the distance from 1, so that nothing is squared.
  const Value x = call(F::abs, z.real);
  const Value distance = magnitude({1 - x, z.imag});
  const Value scale = call(F::max, distance, literal(x, 1));
  const Value y = z.imag / scale;
  return {call(F::copysign, 0.25 * call(F::log1p, 4 * (x / distance) / distance), z.real),
          0.5 * call(F::atan2, 2 * y, (1 - x) / scale * (1 + x) - y * z.imag)};
}

}  // namespace

Parts apply_complex(Function function, Parts a, Parts b) {
  const auto on_parts = [&] {
    return Parts{apply_real(function, a.real, b.real), apply_real(function, a.imag, b.imag)};
  };
  switch (function) {
    case F::multiply: return multiply(a, b);
    case F::divide: return divide(a, b);
    case F::square: return multiply(a, a);
    case F::min: return choose(magnitude(a) < magnitude(b), a, b);
    case F::max: return choose(magnitude(a) > magnitude(b), a, b);
    case F::equal:
    case F::is_finite: return {in_both(on_parts())};
    case F::not_equal:
    case F::is_nan:
    case F::is_inf: return {in_either(on_parts())};
    case F::real: return {a.real};
    case F::imag: return {a.imag};
    case F::conj: return {a.real, -a.imag};
    case F::abs: return {magnitude(a)};
    case F::arg: return {call(F::atan2, a.imag, a.real)};
    case F::eps: return {apply_real(F::eps, magnitude(a))};
    case F::sign: {
      const Value size = magnitude(a);
      return choose(equal(size, 0), a, {a.real / size, a.imag / size});
    }
    case F::sqrt: return root(a);
    case F::exp:
    case F::trunc_exp: return exponential(a);
    case F::exp2: return exponential(scaled(a, std::numbers::ln2));
    case F::exp10: return exponential(scaled(a, std::numbers::ln10));
    case F::log:
    case F::trunc_log: return logarithm(a);
    case F::log2: return scaled(logarithm(a), std::numbers::log2e);
    case F::log10: return scaled(logarithm(a), std::numbers::log10e);
    case F::pow:
      return choose(is_zero(b), number(a, 1),
                    choose(is_zero(a), number(a, 0), exponential(multiply(b, logarithm(a)))));
    case F::sin: return sine(a);
    case F::cos: return hyperbolic_cosine(times_i(a));
    case F::tan: return over_i(hyperbolic_tangent(times_i(a)));
    case F::sinh: return hyperbolic_sine(a);
    case F::cosh: return hyperbolic_cosine(a);
    case F::tanh: return hyperbolic_tangent(a);
    case F::asin: return arcsine(a);
    case F::acos: return arccosine(a);
    case F::atan: return over_i(area_tangent(times_i(a)));
    case F::asinh: return times_i(arcsine(over_i(a)));
    case F::acosh: return area_cosine(a);
    case F::atanh: return area_tangent(a);
    case F::sinc: {
      const Parts angle = scaled(a, std::numbers::pi);
      return choose(is_zero(a), number(a, 1), divide(sine(angle), angle));
    }
    default: return on_parts();  // Sums, differences and roundings.
  }
}

}  // namespace tatu::detail
